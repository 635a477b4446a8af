import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { stacksOf } from '../features/preview';
import { Refusal } from '../features/refusal';
import { settingsOf } from '../features/settings/settings';
import { analysesOf } from '../features/workspace/analysis';
import { declaresPools, filesUnder } from '../features/workspace/discovery';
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
  const folders = targets.filter(isFolder);
  const workspace = new Workspace(call.host, [...new Set([corePath('.'), ...folders])]);
  const { files } = call.host;
  const progress = new Progress();

  const candidates = new Set(targets.filter((target) => !folders.includes(target)));
  for (const folder of folders) {
    for (const path of filesUnder(files, folder)) {
      if (declaresPools((file) => files.read(file), path)) candidates.add(path);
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
  if (lines.length > 0) throw new Refusal(lines.join('\n'));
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
