import type { Rule } from '../rule';

export const POOL_RULES: readonly Rule[] = [];
