import type { Rule } from '../rule';

export const K8S_RULES: readonly Rule[] = [];
