import type { Rule } from '../../rule';

export const AKS_NODE_RULES: readonly Rule[] = [];
