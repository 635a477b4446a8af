import { posix, resolve } from 'node:path';
import { filesInMemory } from '../../scripts/files-in-memory';
import { Service } from '../../server/src/features/service';
import { Workspace } from '../../server/src/features/workspace/workspace';
import { DiskAssets } from '../../server/src/host/assets';

/** Texts by path, relative to the workspace. */
export type Tree = Record<string, string>;

export const ROOT = '/project';
export const assets = new DiskAssets(resolve('dist/data'));

export const absolute = (name: string) => posix.join(ROOT, name);
export const relative = (path: string) => posix.relative(ROOT, path);

export const memoryFiles = (tree: Tree) => filesInMemory(ROOT, tree);

/** A workspace over texts in memory, for tests that look behind the facade. */
export async function openWorkspace(tree: Tree) {
  const workspace = new Workspace({ files: memoryFiles(tree), assets }, [ROOT]);
  const paths = pathsOf(tree);
  await workspace.prepare(paths);
  return { workspace, paths };
}

/** The facade over texts in memory. */
export function serviceFor(tree: Tree) {
  return new Service({ files: memoryFiles(tree), assets }, [ROOT]);
}

export function openTree(tree: Tree) {
  return serviceFor(tree).openAll(pathsOf(tree));
}

function pathsOf(tree: Tree) {
  return Object.keys(tree)
    .map(absolute)
    .filter((path) => path.startsWith(`${ROOT}/`));
}
