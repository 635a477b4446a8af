import { AZURE_SIZES } from '../azure-nodes/sizes';
import type { PlatformTraits } from '../engine/platform';
import { GOOGLE_LIFE_CYCLE } from '../google-cloud/life-cycle';
import { ALWAYS_AUTOSCALED, switchedCounts } from '../pool/traits';

export const GKE_ON_AZURE: PlatformTraits = {
  covers: ({ kind }) => kind === 'gke-azure-pool',
  scaling: { ...ALWAYS_AUTOSCALED, nodeCounts: switchedCounts },
  sizes: AZURE_SIZES,
  lifeCycle: GOOGLE_LIFE_CYCLE,
  malformedTaint: 'error',
};
