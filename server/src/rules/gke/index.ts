import type { Rule } from '../rule';

export const GKE_RULES: readonly Rule[] = [];
