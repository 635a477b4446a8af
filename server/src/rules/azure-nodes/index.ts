import type { Rule } from '../rule';
import { DNS_OVERRIDE_RULES } from './dns-overrides';
import { ENCRYPTION_RULES } from './encryption';
import { LABEL_RULES } from './labels';
import { LOCAL_DNS_RULES } from './local-dns';
import { NETWORK_RULES } from './network';
import { OS_RULES } from './os';

/** These hold for every node of an AKS cluster, whether AKS or Ocean launches it. */
export const AZURE_NODE_RULES: readonly Rule[] = [
  ...LOCAL_DNS_RULES,
  ...DNS_OVERRIDE_RULES,
  ...ENCRYPTION_RULES,
  ...OS_RULES,
  ...LABEL_RULES,
  ...NETWORK_RULES,
];
