import { execFileSync, spawnSync } from 'node:child_process';

const isInstalled = !spawnSync('gofmt', { input: '' }).error;

/** The text as gofmt would have it. Without gofmt on the PATH, the text as it is. */
export function gofmt(text: string) {
  return isInstalled ? execFileSync('gofmt', { input: text, encoding: 'utf8' }) : text;
}
