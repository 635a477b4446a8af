import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Refusal } from '../model/refusal';
import { languageOf } from '../languages/files';
import { type Files, type FolderEntry, MAX_FILE_BYTES, type Revision } from '../model/host';
import { isInside } from '../model/paths';
import { disk } from './disk';
import { decode } from './encoding';
import { git, records, withoutFilters } from './git-process';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** The contents of a commit, by path. */
interface Tree {
  readonly root: string;
  /** The top of the repository with symbolic links resolved. */
  readonly realRoot: string;
  readonly blobIds: ReadonlyMap<string, string>;
  readonly folders: ReadonlyMap<string, readonly FolderEntry[]>;
}

/** The merge base of HEAD and `wanted`; without it, of HEAD and the default branch, else HEAD. Throws a Refusal. */
export function openRevision(directory: string, wanted?: string): Revision {
  const prefix = git(directory, ['rev-parse', '--show-cdup'])?.toString().trim();
  if (prefix === undefined) throw new Refusal(`${directory} is not in a git repository, or git is not installed.`);
  const root = posix.join(directory, prefix).replace(/(?<=.)\/$/, '');
  const commitOf = (name: string): string | undefined =>
    git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`])
      ?.toString()
      .trim();
  const head = commitOf('HEAD');
  if (head === undefined) throw new Refusal('The repository has no commits to compare with.');

  for (const label of wanted === undefined ? [...DEFAULT_BRANCHES, 'HEAD'] : [wanted]) {
    const commit = commitOf(label);
    const base = commit && git(root, ['merge-base', head, commit])?.toString().trim();
    if (base) {
      const tree = treeAt(root, base);
      return { label, root, files: filesOf(tree), changed: changedSince(tree, base) };
    }
    if (wanted !== undefined && commit)
      throw new Refusal(`HEAD and ${wanted} share no history. If this is a shallow clone, fetch more of it.`);
  }
  throw new Refusal(`git has no revision "${wanted ?? 'HEAD'}".`);
}

function treeAt(root: string, commit: string): Tree {
  const blobIds = new Map<string, string>();
  const folders = new Map<string, FolderEntry[]>();
  for (const record of records(root, ['ls-tree', '-z', '-r', '-t', commit]) ?? []) {
    const [, mode, type, id = '', name = ''] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(record) ?? [];
    const path = posix.join(root, name);
    const siblings = folders.get(posix.dirname(path)) ?? [];
    siblings.push({ name: posix.basename(path), isFolder: type === 'tree' });
    folders.set(posix.dirname(path), siblings);
    if (type === 'blob' && mode !== '120000') blobIds.set(path, id);
  }
  return { root, realRoot: disk.realPath(root), blobIds, folders };
}

/** git names the files whose size or time differs from its index. Telling which really changed would run its filters. */
function changedSince(tree: Tree, commit: string): string[] {
  const { root } = tree;
  const pathsOf = (names: readonly string[] = []): string[] => names.map((name) => posix.join(root, name));
  // Even this command reads a file, through its filter, if that is as new as the index.
  const compare = ['diff-index', '-z', '--name-only', '--no-renames', '--ignore-submodules=all', commit, '--'];
  const settings = withoutFilters(root);
  const touched = settings && records(root, compare, { settings });
  const tracked = touched ? pathsOf(touched) : [...tree.blobIds.keys(), ...pathsOf(records(root, ['ls-files', '-z']))];
  const untracked = pathsOf(records(root, ['ls-files', '-z', '--others', '--exclude-standard']));
  return [...new Set([...tracked, ...untracked])].filter((path) => languageOf(path) && !unchangedOnDisk(tree, path));
}

function filesOf(tree: Tree): Files {
  const { root, blobIds, folders } = tree;
  return {
    read(path) {
      if (!isInside(root, path)) return disk.read(path);
      const id = blobIds.get(path);
      if (id === undefined) return undefined;
      // Most files are as they were, and reading them is far cheaper than starting git for each.
      const bytes = unchangedOnDisk(tree, path) ?? git(root, ['cat-file', 'blob', id], { maxBytes: MAX_FILE_BYTES });
      return bytes && decode(bytes);
    },
    list: (directory) => folders.get(directory) ?? [],
    realPath: (path) => (isInside(root, path) ? path : disk.realPath(path)),
  };
}

/** The file's bytes if they are the commit's, or differ only as git's `autocrlf` and `eol` settings make them. */
function unchangedOnDisk({ root, realRoot, blobIds }: Tree, path: string): Buffer | undefined {
  const id = blobIds.get(path);
  // What was a file may now be a link, or lie behind one.
  if (id === undefined || disk.realPath(path) !== posix.join(realRoot, path.slice(root.length))) return undefined;
  try {
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const bytes = readFileSync(path);
    const isSame =
      isBlob(id, bytes) || isBlob(id, Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
    return isSame ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function isBlob(id: string, bytes: Buffer): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256').update(`blob ${bytes.length}\0`);
  return hash.update(bytes).digest('hex') === id;
}
