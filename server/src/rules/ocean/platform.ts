import { OCEAN_KINDS } from '../azure-nodes/settings';
import { AZURE_SIZES, sizesPassingFilters } from '../azure-nodes/sizes';
import type { Change } from '../change/diff';
import type { Consequence } from '../change/consequences';
import type { PlatformTraits } from '../engine/platform';
import type { Pool } from '../engine/pool';
import { ALWAYS_AUTOSCALED, namedMachines, PLAIN_LIFE_CYCLE } from '../pool/traits';

export const OCEAN: PlatformTraits = {
  covers: ({ kind }) => OCEAN_KINDS.includes(kind),
  scaling: {
    ...ALWAYS_AUTOSCALED,
    nodeCounts: (pool) => ({ min: limitOf(pool, 'min'), max: limitOf(pool, 'max') }),
    otherLimits: (pool) =>
      ['Vcpu', 'MemoryGib', 'Gpu'].map((measure) => ({
        min: pool.effectiveAt(`filters.min${measure}`),
        max: pool.effectiveAt(`filters.max${measure}`),
      })),
  },
  sizes: {
    ...AZURE_SIZES,
    candidates(pool) {
      if (pool.effective('size').isFilled) return namedMachines(pool);
      // A size with constrained cores passes on its nominal count, and would make the floor look lower than the filter.
      return sizesPassingFilters(pool)?.filter(({ usableVcpus }) => usableVcpus === undefined) ?? [];
    },
    filtering: (pool) => ({
      field: pool.fields.child('filters'),
      table: pool.owner.catalog.machines('azure'),
      passing: () => sizesPassingFilters(pool),
    }),
  },
  lifeCycle: { ...PLAIN_LIFE_CYCLE, consequenceOf: roll },
  malformedTaint: 'error',
};

/** The defaults are the cluster's: a group has none of its own. */
function limitOf(pool: Pool, limit: 'min' | 'max'): number | undefined {
  const field = pool.effective(limit);
  return (field.isAbsent ? (pool.template ?? pool).get(limit) : field).numberOrDefault;
}

/** A change that starts a roll carries the others along. */
function roll({ after: { owner } }: Change, all: readonly Change[]): Consequence | undefined {
  const shouldRoll = owner.args.get('updatePolicy.shouldRoll');
  const conditioned = owner.args.get('updatePolicy.conditionedRoll');
  const lead = 'Running nodes keep the old setting until a roll';
  if (shouldRoll.isOff)
    return { rule: 'change/needs-roll', text: `${lead}. Start one, or turn on ${shouldRoll.fullName}.` };
  if (!conditioned.isTrue || all.some(({ effect }) => effect === 'needs-roll')) return undefined;
  return {
    rule: 'change/needs-roll',
    text: `${lead}, and ${conditioned.name} is not known to start one for this field.`,
  };
}
