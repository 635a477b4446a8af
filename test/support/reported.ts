import type { Example } from '../../server/src/rules/example';
import { findings, poolFile } from '.';

/** A value that a pool file can't resolve. */
export const REFERENCE = '${elsewhere.value}';

/** The findings of some families of rules, as `severity rule`. */
export async function reported(example: Example, ...families: string[]) {
  const found = await findings(poolFile(example));
  return found
    .filter(({ rule }) => families.some((family) => rule.startsWith(`${family}/`)))
    .map(({ severity, rule }) => `${severity} ${rule}`);
}
