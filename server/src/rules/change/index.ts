import type { Rule } from '../rule';

export const CHANGE_RULES: readonly Rule[] = [];
