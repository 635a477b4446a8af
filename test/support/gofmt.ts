import { execFileSync, spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { scratch } from './disk';

const texts = new Set<string>();

/** For a test that runs gofmt. Without it the test shows as skipped, but in CI it fails. */
export const itWithGofmt = it.skipIf(!process.env.CI && spawnSync('gofmt', { input: '' }).error);

export function gofmt(text: string) {
  return execFileSync('gofmt', { input: text, encoding: 'utf8' });
}

/** Keeps a Go text for `expectKeptTextsFormatted`, since one process for each would take most of a test's time. */
export function keepForGofmt(text: string) {
  texts.add(text);
}

export function expectKeptTextsFormatted() {
  const folder = scratch(Object.fromEntries([...texts].map((text, index) => [`${index}.go`, text])));
  expect(texts.size).toBeGreaterThan(0);
  texts.clear();
  const { status, stdout, stderr } = spawnSync('gofmt', ['-d', folder], { encoding: 'utf8' });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: '', stderr: '' });
}
