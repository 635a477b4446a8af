import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { LANGUAGE_FILES, languageOf } from '../../languages/files';
import { recognize } from '../../languages/recognize';
import { type Files, readIfPossible, UnreadableFile } from '../../model/host';
import { ancestors, isInside } from '../../model/paths';
import { LeavingLink, repositoryOf } from './links';
import type { Sources } from './sources';

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

interface FoundFile {
  readonly path: string;
  readonly isLink: boolean;
}

const SKIPPED_FOLDERS = new Set(['.git', ...LANGUAGE_FILES.flatMap(({ skippedFolders }) => skippedFolders)]);
const ENVIRONMENT_MARKERS = new Set(['pyvenv.cfg', 'conda-meta']);

/** The files below a folder that pass a test, among its first `maxFiles`. `name` stands for the test in the cache. */
export function searchFolder(
  sources: Sources,
  name: string,
  folder: string,
  isWanted: (read: Files['read'], path: string) => boolean,
  maxFiles = Infinity,
): readonly string[] {
  return sources.search(`search ${name} ${maxFiles} ${folder}`, (part = folder) => {
    const found: string[] = [];
    let seen = 0;
    if (sources.leavingLink(folder)) return found;
    for (const { path, isLink } of filesUnder(sources.disk, folder, part)) {
      if (++seen > maxFiles) break;
      if (isWanted((file) => sources.peek(file, isLink), path)) found.push(path);
    }
    return found;
  });
}

/**
 * The files in our languages below a folder, as far as they lie in `part`, which is a file or a folder. It skips
 * dependencies and what git ignores, and follows no folder links.
 */
function* filesUnder(files: Files, root: string, part: string): Generator<FoundFile> {
  function* visit(folder: string, inherited: readonly IgnoreFile[]): Generator<FoundFile> {
    const entries = files.list(folder).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    if (folder !== root && entries.some(({ name }) => ENVIRONMENT_MARKERS.has(name))) return;
    const hasOwn = entries.some(({ name }) => name === '.gitignore');
    const ignoreFiles = hasOwn ? [...readIgnoreFile(files, folder, '.gitignore'), ...inherited] : inherited;
    for (const { name, isFolder, isLink = false } of entries) {
      const path = posix.join(folder, name);
      if (!isInside(part, path) && !isInside(path, part)) continue;
      if (isFolder ? SKIPPED_FOLDERS.has(name) : languageOf(name) === undefined) continue;
      if (isIgnored(ignoreFiles, isFolder ? `${path}/` : path)) continue;
      if (isFolder) yield* visit(path, ignoreFiles);
      else yield { path, isLink };
    }
  }
  // A folder that was asked for by name is checked even if git ignores it.
  yield* visit(
    root,
    ignoreFilesAbove(files, root).filter((file) => !isIgnored([file], `${root}/`)),
  );
}

/** Whether a file that was found in a folder may get findings: it declares pools, or is a link that we don't follow. */
export function needsChecking(read: Files['read'], path: string): boolean {
  const text = textOrFailure(read, path);
  return text instanceof LeavingLink || isRecognized(path, text);
}

/** Whether the file declares pools, by its path and a cheap look at its text. */
export function declaresPools(read: Files['read'], path: string): boolean {
  return isRecognized(path, textOrFailure(read, path));
}

function textOrFailure(read: Files['read'], path: string): string | UnreadableFile | undefined {
  try {
    return languageOf(path) && read(path);
  } catch (error) {
    if (error instanceof UnreadableFile) return error;
    throw error;
  }
}

function isRecognized(path: string, text: string | UnreadableFile | undefined): boolean {
  return text !== undefined && recognize(path, typeof text === 'string' ? text : text.head) !== undefined;
}

function ignoreFilesAbove(files: Files, root: string): IgnoreFile[] {
  const repository = repositoryOf(files, root);
  if (repository === undefined) return [];
  const folders = ancestors(root).filter((folder) => folder !== root && isInside(repository, folder));
  const above = folders.flatMap((folder) => readIgnoreFile(files, folder, '.gitignore'));
  return [...above, ...readIgnoreFile(files, repository, '.git/info/exclude')];
}

function readIgnoreFile(files: Files, folder: string, name: string): IgnoreFile[] {
  const text = readIfPossible(files, posix.join(folder, name));
  return text === undefined
    ? []
    : [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

/** The nearest file with an opinion decides. */
function isIgnored(ignoreFiles: readonly IgnoreFile[], path: string): boolean {
  for (const { folder, rules } of ignoreFiles) {
    const relative = path.slice(folder.length).replace(/^\//, '');
    const { ignored, unignored } = relative === '' ? { ignored: false, unignored: false } : rules.test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}
