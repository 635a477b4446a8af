import type { Rule } from '../../rule';

export const AKS_CLUSTER_RULES: readonly Rule[] = [];
