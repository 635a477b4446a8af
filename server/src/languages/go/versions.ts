import { type DetectedVersion, releaseOf, type VersionQuery } from '../versions';
import { parseGoMod } from './go-mod';
import { modulePatternOf } from './sdk';

export function detectVersion(query: VersionQuery): DetectedVersion | undefined {
  const { major } = query;
  const range = query
    .nearest({ 'go.mod': inGoMod })
    .find((version) => major === undefined || Number.parseInt(version) === major);
  // Go's tools fetch what go.mod names by themselves.
  return range === undefined ? undefined : { range, isInstalled: true };
}

/** Each major is a module of its own, so there may be several. */
function inGoMod(text: string, provider: string): string[] {
  const sdk = modulePatternOf(provider);
  const { requires, replaces } = parseGoMod(text);
  return requires
    .filter(({ path }) => sdk.test(path))
    .flatMap(({ path, version = '' }) => {
      const candidates = replaces.filter(({ from }) => from.path === path);
      const { to } =
        candidates.find(({ from }) => from.version === version) ?? candidates.find(({ from }) => !from.version) ?? {};
      if (!to || sdk.test(to.path)) return releaseOf(to?.version ?? version);
      // A fork or a folder may hold any release of that major.
      return releaseOf(version).map((release) => `${Number.parseInt(release)}.x`);
    });
}
