import type { Rule } from '../rule';
import { METADATA_RULES } from './metadata';
import { POOL_RULES } from './pool';

export const GKE_AZURE_RULES: readonly Rule[] = [...POOL_RULES, ...METADATA_RULES];
