import type { BulkOptions, OpenFiles } from '../features/service';
import { causeOf, disk } from '../host/disk';
import { HalfWritten, identityOf, rewrite, uninterrupted } from '../host/rewrite';
import { isInside } from '../model/paths';
import { Refusal } from '../model/refusal';
import { displayPath, type Inputs } from './inputs';
import { printError } from './output';
import { placeOf } from './report/report';

export interface FixOutcome {
  /** How many fixes reached the disk. */
  readonly fixes: number;
  /** Whether a file that has fixes was not written. Standard error says why. */
  readonly hasFailures: boolean;
}

/** A file as it was read, before any fix. */
interface Original {
  readonly path: string;
  readonly realPath: string;
  readonly text: string;
  /** The paths that it was read under: more than one if there are links to it. */
  readonly names: string[];
}

/** Applies fixes to the files under the operands. Afterwards the service holds what is on disk. */
export async function fixFiles(inputs: Inputs, mayBeUnsafe: BulkOptions['mayBeUnsafe']): Promise<FixOutcome> {
  const { service, files, stack } = inputs;
  const fixable = await files.toFix();
  const targets = inputs.targets.map((target) => disk.realPath(target));
  const originals = originalsOf(files, fixable.editable).filter(({ realPath }) =>
    targets.some((target) => isInside(target, realPath)),
  );
  const editable = new Set(originals.flatMap(({ names }) => names));
  const fixed = fixable.fix(stack, {
    mayBeUnsafe,
    mayEdit: (path) => editable.has(path),
    onRefusal({ span }, title, reason) {
      const { file, line } = placeOf(files, span);
      printError(`poolsense: ${file}:${line}: "${title}" was not applied, since ${reason}.`);
    },
  });

  return uninterrupted(() => {
    const outcome = { fixes: 0, hasFailures: false };
    for (const { path, realPath, text, names } of originals) {
      const result = names.map((name) => fixed.get(name)).find(Boolean);
      if (!result) continue;
      try {
        // Two projects that share a file may differ in their stacks or providers, and a fix for one may break the other.
        if (names.some((name) => fixed.get(name)?.text !== result.text))
          throw new Refusal(`it needs different fixes under its names ${names.map(displayPath).join(', ')}`);
        rewrite(realPath, text, result.text);
        outcome.fixes += result.fixes;
      } catch (error) {
        const state =
          error instanceof HalfWritten ? 'is half-written, so restore it' : 'was not fixed, and is unchanged';
        printError(`poolsense: ${displayPath(path)} ${state}: ${causeOf(error)}.`);
        outcome.hasFailures = true;
        for (const name of names) service.close(name);
      }
    }
    return outcome;
  });
}

function originalsOf(files: OpenFiles, paths: readonly string[]): Original[] {
  const originals = new Map<string, Original>();
  for (const path of paths) {
    const identity = identityOf(path);
    const known = originals.get(identity);
    if (known) known.names.push(path);
    else originals.set(identity, { path, realPath: disk.realPath(path), text: files.lines(path).text, names: [path] });
  }
  return [...originals.values()];
}
