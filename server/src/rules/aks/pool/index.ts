import type { Rule } from '../../rule';

export const AKS_POOL_RULES: readonly Rule[] = [];
