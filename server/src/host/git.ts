import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Refusal } from '../features/refusal';
import { type Files, type FolderEntry, MAX_FILE_BYTES, type Revision } from '../model/host';
import { isInside } from '../model/paths';
import { disk } from './disk';
import { decode } from './encoding';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

interface Blob {
  readonly id: string;
  readonly size: number;
}

/** The merge base of HEAD and `wanted`; without it, of HEAD and the default branch, else HEAD. Throws a Refusal. */
export function openRevision(directory: string, wanted?: string): Revision {
  const prefix = git(directory, 'rev-parse', '--show-cdup')?.toString().trim();
  if (prefix === undefined) throw new Refusal(`${directory} is not in a git repository, or git is not installed.`);
  const root = posix.join(directory, prefix).replace(/(?<=.)\/$/, '');
  const commitOf = (name: string): string | undefined =>
    git(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`)?.toString().trim();
  const head = commitOf('HEAD');
  if (head === undefined) throw new Refusal('The repository has no commits to compare with.');

  for (const label of wanted === undefined ? [...DEFAULT_BRANCHES, 'HEAD'] : [wanted]) {
    const commit = commitOf(label);
    const base = commit && git(root, 'merge-base', head, commit)?.toString().trim();
    if (base) return { label, root, files: filesAt(root, base), changed: changedSince(root, base) };
    if (wanted !== undefined && commit)
      throw new Refusal(`HEAD and ${wanted} share no history. If this is a shallow clone, fetch more of it.`);
  }
  throw new Refusal(`git has no revision "${wanted ?? 'HEAD'}".`);
}

function git(directory: string, ...args: string[]): Buffer | undefined {
  // A repository's own settings must not get to run a program, and a partial clone must not fetch.
  const run = spawnSync('git', ['-c', 'core.fsmonitor=false', '--no-optional-locks', ...args], {
    cwd: directory,
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' },
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return run.status === 0 ? run.stdout : undefined;
}

function records(root: string, command: string, ...args: string[]): string[] {
  return (git(root, command, '-z', ...args)?.toString() ?? '').split('\0').filter(Boolean);
}

function changedSince(root: string, commit: string): string[] {
  const tracked = records(root, 'diff', '--name-only', '--no-renames', '--no-ext-diff', commit, '--');
  return [...tracked, ...records(root, 'ls-files', '--others', '--exclude-standard')].map((name) =>
    posix.join(root, name),
  );
}

function filesAt(root: string, commit: string): Files {
  const blobs = new Map<string, Blob>();
  const folders = new Map<string, FolderEntry[]>();
  for (const record of records(root, 'ls-tree', '-r', '-t', '--long', commit)) {
    const [, mode, type, id = '', size, name = ''] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(record) ?? [];
    const path = posix.join(root, name);
    const siblings = folders.get(posix.dirname(path)) ?? [];
    siblings.push({ name: posix.basename(path), isFolder: type === 'tree' });
    folders.set(posix.dirname(path), siblings);
    if (type === 'blob' && mode !== '120000') blobs.set(path, { id, size: Number(size) });
  }
  return {
    read(path) {
      if (!isInside(root, path)) return disk.read(path);
      const blob = blobs.get(path);
      if (!blob || blob.size > MAX_FILE_BYTES) return undefined;
      const bytes = unchangedOnDisk(path, blob) ?? git(root, 'cat-file', 'blob', blob.id);
      return bytes && decode(bytes);
    },
    list: (directory) => folders.get(directory) ?? [],
    realPath: (path) => path,
  };
}

/** Most files are as they were, and reading them is far cheaper than starting git for each. */
function unchangedOnDisk(path: string, { id }: Blob): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const hash = createHash(id.length === 40 ? 'sha1' : 'sha256').update(`blob ${bytes.length}\0`);
    return hash.update(bytes).digest('hex') === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}
