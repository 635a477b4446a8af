import { posix } from 'node:path';

/** The folder and each one above it, nearest first. */
export function ancestors(directory: string): string[] {
  const parent = posix.dirname(directory);
  return parent === directory || parent === '.' ? [directory] : [directory, ...ancestors(parent)];
}

export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`);
}

/** Like `path.resolve`, but it never consults the working directory and knows `c:/` as a root. */
export function resolvePath(directory: string, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  const joined = /^([a-z]:)?\//i.test(slashed) ? posix.normalize(slashed) : posix.join(directory, slashed);
  return joined.length > 1 ? joined.replace(/\/$/, '') : joined;
}
