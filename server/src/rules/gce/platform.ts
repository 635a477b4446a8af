import type { PlatformTraits } from '../engine/platform';
import { GOOGLE_LIFE_CYCLE } from '../google-cloud/life-cycle';
import { NAMED_SIZES, ONE_PAIR_OF_LIMITS, switchedCounts } from '../pool/traits';

export const COMPUTE_ENGINE: PlatformTraits = {
  covers: ({ kind }) => kind === 'gce-group' || kind === 'gce-template',
  scaling: {
    ...ONE_PAIR_OF_LIMITS,
    isAutoscaled(pool) {
      const mode = pool.get('autoscale');
      return mode.isAbsent || mode.is('OFF') ? false : mode.is('ON', 'ONLY_SCALE_OUT') || undefined;
    },
    nodeCounts: switchedCounts,
    zeroIsNoMax: false,
    needsCount: true,
    withoutMax: () => 'error',
    withoutMin: 'allowed',
    limitsWithoutAutoscaling: 'allowed',
    countOutOfRange: (pool, side) =>
      pool.isAutoscaled && side === 'below' ? { severity: 'info', text: 'the group grows to its minimum' } : 'allowed',
    countWhenAutoscaled: () => 'allowed',
  },
  sizes: {
    ...NAMED_SIZES,
    candidates(pool) {
      const nodeType = pool.fields.child('nodeTemplate').target?.args.child('nodeType');
      return [nodeType && pool.machine(nodeType)].filter((machine) => machine !== undefined);
    },
  },
  lifeCycle: GOOGLE_LIFE_CYCLE,
  malformedTaint: 'error',
};
