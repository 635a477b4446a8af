import { ProviderVersion } from '../model/version';
import type { Provider } from './providers';

/** The upstream releases that a provider's version may be built on: `azure` 6.10.0 gives `>=4.0.0 <4.16.0`. */
export function upstreamVersion({ releases }: Provider, version: ProviderVersion): ProviderVersion {
  if (!releases) return version;
  const pairs = Object.entries(releases);
  const lowest = pairs.findLast(([, own]) => version.isAtLeast(own))?.[0];
  const tooHigh = pairs.find(([, own]) => version.isBefore(own))?.[0];
  return ProviderVersion.of([lowest && `>=${lowest}`, tooHigh && `<${tooHigh}`].join(' ').trim());
}
