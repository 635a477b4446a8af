import type { Rule } from '../rule';
import { LABEL_SYNTAX } from './labels';
import { TAINT_RULES } from './taint-rules';

export const K8S_RULES: readonly Rule[] = [LABEL_SYNTAX, ...TAINT_RULES];
