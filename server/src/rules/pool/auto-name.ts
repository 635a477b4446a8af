import type { Field } from '../engine/field';
import type { Program } from '../engine/program';
import { isCreated } from '../references';

/** Stands for the random hex digits that Pulumi appends. */
export const RANDOM_SUFFIX = 'a1b2c3d';

/**
 * A name like the one that Pulumi generates when the `name` field is absent: logical name, separator, 7 hex digits.
 * Undefined if the field may be set, or if the stack may have changed the pattern.
 */
export function autoName(name: Field, separator: string): string | undefined {
  const { owner } = name;
  const logical = owner.name.string;
  if (owner.resource.manifest || !name.isAbsent || logical === undefined) return undefined;
  // An imported resource keeps the name that it has.
  if (!isCreated(owner)) return undefined;
  return owner.program.once(hasDefaultNaming) ? `${logical}${separator}${RANDOM_SUFFIX}` : undefined;
}

function hasDefaultNaming({ stack }: Program): boolean {
  return !stack.open && !stack.config.has('pulumi:autonaming');
}
