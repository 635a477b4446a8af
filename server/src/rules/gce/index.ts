import type { Rule } from '../rule';

export const GCE_RULES: readonly Rule[] = [];
