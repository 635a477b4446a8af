import type { Files } from '../model/host';

/** Asks a language which release of a provider's SDK a file will meet. */
export interface VersionQuery {
  readonly provider: string;
  /** The major that the import names. */
  readonly major?: number;
  /** The file's folder and those above it. */
  readonly folders: readonly string[];
  readonly files: Files;
  /** For `node_modules` and virtual environments, which may be links to anywhere. */
  readonly installed: Files;
  /** The answer of the nearest file that has one. `readers` is by file name, and each answer is cached. */
  nearest(readers: Readonly<Record<string, VersionReader>>): readonly string[];
}

/** The versions or semver ranges that a manifest or a lock file gives for the provider's SDK. */
export type VersionReader = (text: string, provider: string) => readonly string[];

export interface DetectedVersion {
  /** A version or a semver range. */
  readonly range: string;
  readonly isInstalled: boolean;
}

export function notInstalled(range: string | undefined): DetectedVersion | undefined {
  return range === undefined ? undefined : { range, isInstalled: false };
}

/** `3.138.0` for `v3.138.0-alpha.1`. */
export function releaseOf(version: string): string[] {
  return /^v?(\d+\.\d+\.\d+)/.exec(version)?.slice(1) ?? [];
}
