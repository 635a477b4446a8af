import type { Rule } from '../rule';

export const GKE_AZURE_RULES: readonly Rule[] = [];
