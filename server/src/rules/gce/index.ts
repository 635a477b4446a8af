import type { Rule } from '../rule';
import { MAINTENANCE_RULES } from './maintenance';
import { NAME_RULE } from './names';
import { SCALING_RULES } from './scaling';
import { SHARING_RULES } from './sharing';
import { TEMPLATE_RULES } from './template';

export const GCE_RULES: readonly Rule[] = [
  NAME_RULE,
  ...SCALING_RULES,
  ...MAINTENANCE_RULES,
  ...SHARING_RULES,
  ...TEMPLATE_RULES,
];
