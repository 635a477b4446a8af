import type { Rule } from '../rule';

export const DOKS_RULES: readonly Rule[] = [];
