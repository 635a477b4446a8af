import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

export type DiskTree = Record<string, string | Buffer>;

/** A folder with these files, which is removed after the test. Its name has a space and an accent. */
export function scratch(tree: DiskTree = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'poolsense é ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeTree(folder, tree);
  return folder;
}

export function writeTree(folder: string, tree: DiskTree) {
  for (const [name, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export function poolsense(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, ['--max-old-space-size=512', CLI, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
}

/** The findings of `poolsense check`. */
export function found(cwd: string, ...args: string[]) {
  return JSON.parse(poolsense(cwd, 'check', '--format', 'json', ...args).stdout).findings;
}

/** Makes symbolic links: each name leads to its target. */
export function link(folder: string, links: Record<string, string>) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(target, join(folder, name));
  }
}

export function git(cwd: string, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  const { status, stderr } = spawnSync('git', [...identity, ...args], { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
}

/** A scratch folder with these files committed on `main`. */
export function repository(tree: DiskTree) {
  const folder = scratch(tree);
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Start');
  return folder;
}
