import type { Rule } from '../rule';
import { CAPACITY_RULES } from './capacity';
import { IMAGE_RULES } from './images';
import { TEMPLATE_RULES } from './launch-template';
import { METADATA_RULES } from './metadata';
import { NAME_RULES } from './names';
import { OPERATION_RULES } from './operations';

export const EKS_RULES: readonly Rule[] = [
  ...CAPACITY_RULES,
  ...TEMPLATE_RULES,
  ...IMAGE_RULES,
  ...OPERATION_RULES,
  ...NAME_RULES,
  ...METADATA_RULES,
];
