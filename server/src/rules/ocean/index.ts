import type { Rule } from '../rule';

export const OCEAN_RULES: readonly Rule[] = [];
