import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies';
import { readIfPossible } from '../../model/host';
import { pairsOf, parseJsonc, select, selectStrings } from '../manifests';
import { type DetectedVersion, notInstalled, releaseOf, type VersionQuery } from '../versions';
import { packageOf } from './sdk';

/** A peer dependency comes last: it says what a library accepts, and the others what is installed. */
const SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

export function detectVersion(query: VersionQuery): DetectedVersion | undefined {
  const installed = installedVersion(query);
  if (installed) return { range: installed, isInstalled: true };
  const [declared] = query.nearest({ 'package.json': inManifest });
  const locked = new Set([
    ...query.nearest({ 'package-lock.json': inNpmLock, 'npm-shrinkwrap.json': inNpmLock }),
    ...query.nearest({ 'yarn.lock': inYarnLock }),
    ...query.nearest({ 'pnpm-lock.yaml': inPnpmLock, 'bun.lock': inBunLock }),
  ]);
  // A lock file also has the versions that other packages depend on.
  const fitting = [...locked].filter((version) => !declared || declared === 'latest' || satisfies(version, declared));
  return notInstalled(fitting.length === 1 ? fitting[0] : declared);
}

function installedVersion({ installed, folders, provider }: VersionQuery): string | undefined {
  for (const folder of folders) {
    const text = readIfPossible(installed, posix.join(folder, 'node_modules', packageOf(provider), 'package.json'));
    if (text !== undefined) return selectStrings(parseJsonc(text), 'version').flatMap(releaseOf)[0];
  }
  return undefined;
}

function inManifest(text: string, provider: string): string[] {
  const manifest = parseJsonc(text);
  return SECTIONS.flatMap((section) => selectStrings(manifest, section, packageOf(provider)));
}

function inNpmLock(text: string, provider: string): string[] {
  const lock = parseJsonc(text);
  // Before npm 7, the table was `dependencies`, and its keys were names and not folders.
  return [...select(lock, 'packages'), ...select(lock, 'dependencies')]
    .flatMap(pairsOf)
    .filter(([folder]) => `/${folder}`.endsWith(`/${packageOf(provider)}`))
    .flatMap(([, entry]) => selectStrings(entry, 'version').flatMap(releaseOf));
}

/** An entry starts with the name and the version: `["@pulumi/gcp@9.37.0", ...]`. */
function inBunLock(text: string, provider: string): string[] {
  const prefix = `${packageOf(provider)}@`;
  return selectStrings(parseJsonc(text), 'packages', '*', '0')
    .filter((entry) => entry.startsWith(prefix))
    .flatMap((entry) => releaseOf(entry.slice(prefix.length)));
}

function inYarnLock(text: string, provider: string): string[] {
  return releasesMatching(text, String.raw`^"?${packageOf(provider)}@.*\s+version:? "?(.*)`);
}

/** A tool writes this file, so its keys always start a line: `'@pulumi/gcp@9.37.0':` or `/@pulumi/gcp/9.37.0:`. */
function inPnpmLock(text: string, provider: string): string[] {
  return releasesMatching(text, String.raw`^ {2}['"/]{0,2}${packageOf(provider)}[@/](.*)`);
}

function releasesMatching(text: string, pattern: string): string[] {
  return [...text.matchAll(new RegExp(pattern, 'gm'))].flatMap(([, version = '']) => releaseOf(version));
}
