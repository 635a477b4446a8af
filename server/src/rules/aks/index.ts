import type { Rule } from '../rule';
import { AKS_CLUSTER_RULES } from './cluster';
import { AKS_NODE_RULES } from '../azure-nodes';
import { AKS_POOL_RULES } from './pool';

/** Node rules hold for every AKS node, Ocean's too. Pool and cluster rules are about AKS's own resources. */
export const AKS_RULES: readonly Rule[] = [...AKS_NODE_RULES, ...AKS_POOL_RULES, ...AKS_CLUSTER_RULES];
