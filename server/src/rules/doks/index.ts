import type { Rule } from '../rule';
import { CLUSTER_RULES } from './cluster';
import { COUNT_RULES } from './counts';
import { NODE_RULES } from './nodes';
import { TAG_RULES } from './tags';

export const DOKS_RULES: readonly Rule[] = [...COUNT_RULES, ...NODE_RULES, ...TAG_RULES, ...CLUSTER_RULES];
