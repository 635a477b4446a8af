import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { stacksOf } from '../features/preview';
import { Refusal } from '../features/refusal';
import { settingsOf } from '../features/settings/settings';
import { analysesOf } from '../features/workspace/analysis';
import { filesUnder, needsChecking } from '../features/workspace/discovery';
import { leavingLink, linkIntoRepository } from '../features/workspace/links';
import { Workspace } from '../features/workspace/workspace';
import { causeOf, corePath } from '../host/disk';
import { listOf } from '../model/words';
import { type Call, textFlag } from './command';
import { Progress } from './progress';

export interface Inputs {
  readonly workspace: Workspace;
  /** The files that have something for us, already analysed. */
  readonly paths: readonly string[];
  /** The operands. */
  readonly targets: readonly string[];
  readonly stack?: string;
}

export function displayPath(path: string): string {
  return relative('.', path).replaceAll(sep, '/');
}

/** Finds and reads the files that a command's operands name. */
export async function openInputs(call: Call): Promise<Inputs> {
  const targets = (call.operands.length > 0 ? call.operands : ['.']).map(corePath);
  const here = corePath('.');
  const { files } = call.host;
  const roots = [here, ...targets.flatMap((target) => linkIntoRepository(files, here, target) ?? [])];
  // A folder behind a link that leaves is not searched, but reported like such a file.
  const folders = targets.filter((target) => isFolder(target) && !leavingLink(files, roots, target));
  const named = new Set(targets.filter((target) => !folders.includes(target)));
  const workspace = new Workspace(call.host, [...new Set([...roots, ...folders])], named);
  const { sources } = workspace;
  const progress = new Progress();

  const candidates = new Set(named);
  for (const folder of folders) {
    for (const path of filesUnder(sources.disk, folder)) {
      if (needsChecking(sources, path)) candidates.add(path);
      progress.show(`Looking for pools: ${candidates.size} files`);
    }
  }
  refuseFaultySettings(workspace, [...folders.map((folder) => `${folder}/*`), ...candidates]);

  const paths: string[] = [];
  for (const path of candidates) {
    if (settingsOf(workspace, path).ignores(path)) continue;
    await workspace.prepare(path);
    if (analysesOf(workspace, path).length > 0) paths.push(path);
    progress.show(`Checking: ${paths.length} of ${candidates.size} files`);
  }
  progress.clear();
  return { workspace, paths, targets, stack: chosenStack(call, workspace, paths) };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Refusal(
      isMissing ? `${displayPath(path)} does not exist.` : `${displayPath(path)} can't be read: ${causeOf(error)}.`,
    );
  }
}

function refuseFaultySettings(workspace: Workspace, paths: readonly string[]): void {
  const problems = [...new Set(paths.map((path) => settingsOf(workspace, path)))].flatMap(
    (settings) => settings.problems,
  );
  const lines = problems.map(({ span, message }) => {
    const { line, character } = workspace.sources.lines(span.file).positionAt(span.start);
    return `${displayPath(span.file)}:${line + 1}:${character + 1}: ${message}`;
  });
  if (lines.length > 0) throw new Refusal(lines);
}

function chosenStack(call: Call, workspace: Workspace, paths: readonly string[]): string | undefined {
  // Pulumi also names a stack as organization/project/stack.
  const stack = textFlag(call, 'stack')?.split('/').at(-1);
  const stacks = stack === undefined ? [] : stacksOf(workspace, paths);
  if (stack === undefined || stacks.includes(stack)) return stack;
  throw new Refusal(
    `There is no stack "${stack}". ${stacks.length > 0 ? `Use ${listOf(stacks, 'or')}.` : 'No program here has a stack file.'}`,
  );
}
