import type { Kind } from '../../catalog/resource-type';

export const DOKS_KINDS: readonly Kind[] = ['doks-cluster', 'doks-pool'];
