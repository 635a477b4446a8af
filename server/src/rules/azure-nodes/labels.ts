import type { Severity } from '../../model/finding';
import { removal, renaming } from '../fixes';
import { isReservedPrefix, prefixOf } from '../k8s/syntax';
import { oceanGroup } from './ocean-examples';
import { eachPool, type Rule } from '../rule';
import { aksPage } from './sources';
import { isOcean, NODE_KINDS, SPOT_KEY } from './settings';

const AKS_DOMAIN = 'kubernetes.azure.com';
const SET_BY_KUBERNETES = [
  ...['kubernetes.io/arch', 'kubernetes.io/os', 'kubernetes.io/hostname', 'node.kubernetes.io/instance-type'],
  ...['topology.kubernetes.io/region', 'topology.kubernetes.io/zone'],
];

export const LABEL_RULES: readonly Rule[] = [
  {
    id: 'aks/reserved-label',
    severity: 'error',
    summary: 'A node label has a key that AKS or Kubernetes keeps for itself.',
    why: "AKS refuses keys in `kubernetes.azure.com`, and in the `kubernetes.io` and `k8s.io` domains other than `node.` and `kubelet.kubernetes.io`. AKS's own pools may repeat the Spot label. On Ocean, a key that Spot does not list as refused gets a warning.",
    source: aksPage('use-labels'),
    bad: oceanGroup({ labels: { 'kubernetes.io/role': 'web' } }),
    good: oceanGroup({ labels: { 'example.com/role': 'web' } }),
    check: eachPool(NODE_KINDS, (pool, report) => {
      for (const label of pool.get('labels').entries) {
        const domain = prefixOf(label.key);
        const severity = isOcean(pool) ? severityOnOcean(label.key, domain) : severityOnAks(label.key, domain);
        if (!severity) continue;
        const keeper = domain === AKS_DOMAIN ? 'AKS' : 'Kubernetes';
        const isSetAnyway = domain === AKS_DOMAIN || SET_BY_KUBERNETES.includes(label.key);
        report({
          at: label,
          severity,
          message: `The label ${label.name} is reserved for ${keeper}. Use a prefix of your own, or none.`,
          fixes: [!isSetAnyway && renaming(label, withoutDomain(label.key)), removal(label)],
        });
      }
    }),
  },
];

function severityOnAks(key: string, domain: string): Severity | undefined {
  return isReservedPrefix(domain) || (domain === AKS_DOMAIN && key !== SPOT_KEY) ? 'error' : undefined;
}

function severityOnOcean(key: string, domain: string): Severity | undefined {
  if (domain === AKS_DOMAIN || domain === 'kubernetes.io' || SET_BY_KUBERNETES.includes(key)) return 'error';
  return severityOnAks(key, domain) && 'warning';
}

/** `node-role.kubernetes.io/edge` becomes `node-role/edge`. */
function withoutDomain(key: string): string {
  return key.replace(/\.?(kubernetes|k8s)\.io\//, '/').replace(/^\//, '');
}
