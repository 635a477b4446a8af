import { removal, setting } from '../../fixes';
import type { Rule } from '../../rule';
import { AKS_API } from '../../azure-nodes/sources';
import { eachAksPool } from './pools';
import { nativePool } from './examples';

const IPV4_BITS = 32;
const WIDEST_PREFIX = 28;

export const GATEWAY_RULES: readonly Rule[] = [
  {
    id: 'aks/gateway-profile-needs-mode',
    severity: 'error',
    summary: '`gatewayProfile` is set on a pool whose mode is not `Gateway`.',
    why: 'The API allows the profile only on a pool that serves as an egress gateway.',
    source: AKS_API,
    bad: nativePool({ gatewayProfile: { publicIPPrefixSize: 30 } }),
    good: nativePool({ gatewayProfile: { publicIPPrefixSize: 30 }, mode: 'Gateway' }),
    check: eachAksPool((pool, report) => {
      const profile = pool.fields.child('gatewayProfile');
      const mode = pool.get('mode');
      if (!profile.isFilled || !mode.isNot('Gateway')) return;
      report({
        at: profile,
        message: `${profile.name} can only be set on a Gateway pool, but ${mode.name} is ${mode.shown}.`,
        related: [mode],
        fixes: [removal(profile), mode.isNot('System') && setting(mode, 'Gateway')],
      });
    }),
  },
  {
    id: 'aks/gateway-prefix-too-small',
    severity: 'warning',
    summary: 'A Gateway pool has more nodes than its public IP prefix has addresses.',
    why: 'Each gateway node takes one address from the prefix, so the prefix caps the size of the pool.',
    source: AKS_API,
    bad: nativePool({ mode: 'Gateway', count: 4, gatewayProfile: { publicIPPrefixSize: 31 } }),
    good: nativePool({ mode: 'Gateway', count: 4, gatewayProfile: { publicIPPrefixSize: 30 } }),
    check: eachAksPool((pool, report) => {
      if (!pool.get('mode').is('Gateway')) return;
      const prefix = pool.fields.get('gatewayProfile.publicIPPrefixSize');
      const length = prefix.numberOrDefault;
      const nodes = pool.nodeCounts.max;
      if (length === undefined || nodes === undefined) return;
      const addresses = 2 ** (IPV4_BITS - length);
      if (nodes <= addresses) return;
      const most = pool.get(pool.get('autoscale').isTrue ? 'max' : 'count');
      const enough = IPV4_BITS - Math.ceil(Math.log2(nodes));
      report({
        at: most,
        message: `${most.name} is ${nodes}, but a ${prefix.name} of ${length} has addresses for ${addresses} gateway nodes.`,
        related: [prefix],
        fixes: [enough >= WIDEST_PREFIX && setting(prefix, enough), setting(most, addresses)],
      });
    }),
  },
];
