import { plural } from '../../../model/words';
import { isSystem } from '../../azure-nodes/settings';
import { removal, setting } from '../../fixes';
import type { Rule } from '../../rule';
import { isNative } from '../providers';
import { AKS_API, aksPage } from '../../azure-nodes/sources';
import { eachAksPool } from './pools';
import { azurePool, nativePool } from './examples';

const SYSTEM_PODS = 30;
const manualScale = { scale: { manual: [{ size: 'Standard_D4s_v5', count: 3 }] } };

export const COUNT_RULES: readonly Rule[] = [
  {
    id: 'aks/node-count-limit',
    severity: 'error',
    summary: 'A node count is outside 0 to 1,000, or is 0 in a System pool.',
    why: 'Azure refuses the pool. Only a User pool may be left with no nodes.',
    source: AKS_API,
    bad: azurePool({ nodeCount: 1200 }),
    good: azurePool({ nodeCount: 1000 }),
    // The overlay holds the limits that all pools share.
    check: eachAksPool((pool, report) => {
      const autoscaled = pool.isAutoscaled;
      if (!isSystem(pool) || autoscaled === undefined) return;
      const least = pool.get(autoscaled ? 'min' : 'count');
      if (!least.is(0)) return;
      report({
        at: least,
        message: `${least.name} is 0, but a System pool needs at least 1 node.`,
        related: [pool.get('mode')],
        fixes: [setting(least, 1)],
      });
    }),
  },
  {
    id: 'aks/count-required',
    severity: 'warning',
    summary: 'An azure-native pool has no `count`.',
    why: 'The API documents a default of 1, but deployments without a count have been refused, even with autoscaling.',
    source: 'https://github.com/pulumi/pulumi-kubernetes/issues/2704',
    bad: nativePool({ count: null }),
    good: nativePool({ count: 1 }),
    check: eachAksPool((pool, report) => {
      const count = pool.get('count');
      if (!isNative(pool) || !count.isAbsent || !count.isEnforced) return;
      const type = pool.fields.child('type');
      const profile = pool.fields.child('virtualMachinesProfile');
      if (!type.isNot('VirtualMachines') || !profile.isAbsent) return;
      const least = pool.get('min').numberOr(1);
      report({
        at: count,
        message: `The pool has no ${count.name}, and Azure has refused pools without one. Give the number of nodes to start with.`,
        fixes: [least !== undefined && setting(count, Math.max(least, 1))],
      });
    }),
  },
  {
    id: 'aks/max-pods-capacity',
    severity: 'warning',
    summary: 'A System pool has room for fewer than 30 pods in all.',
    why: 'AKS wants `maxPods` times the number of nodes to be at least 30, so that its own pods fit.',
    source: aksPage('concepts-network-ip-address-planning'),
    bad: azurePool({ mode: 'System', nodeCount: 2, maxPods: 10 }),
    good: azurePool({ mode: 'System', nodeCount: 2, maxPods: 30 }),
    check: eachAksPool((pool, report) => {
      const maxPods = pool.get('maxPods');
      const pods = maxPods.number;
      if (pods === undefined || !isSystem(pool)) return;
      const nodes = pool.nodeCounts.count;
      if (!nodes || pods * nodes >= SYSTEM_PODS) return;
      report({
        at: maxPods,
        message: `A System pool needs room for ${SYSTEM_PODS} pods, but ${maxPods.name} ${pods} on ${plural(nodes, 'node')} gives ${pods * nodes}.`,
        related: [pool.get('count'), pool.get('min'), pool.get('mode')],
        fixes: [setting(maxPods, Math.ceil(SYSTEM_PODS / nodes))],
      });
    }),
  },
  {
    id: 'aks/vm-profile-needs-type',
    severity: 'warning',
    summary: '`virtualMachinesProfile` is set on a pool whose `type` is not `VirtualMachines`.',
    why: 'The profile describes a pool of single VMs. A scale set takes its size and count from `vmSize` and `count`.',
    source: AKS_API,
    bad: nativePool({ vmSize: null, count: null, virtualMachinesProfile: manualScale }),
    good: nativePool({ vmSize: null, count: null, type: 'VirtualMachines', virtualMachinesProfile: manualScale }),
    check: eachAksPool((pool, report) => {
      const type = pool.fields.child('type');
      const profile = pool.fields.child('virtualMachinesProfile');
      if (!profile.isFilled || !type.isNot('VirtualMachines')) return;
      report({
        at: profile,
        message: `${profile.name} is only for a VirtualMachines pool, but ${type.name} is ${type.shown}.`,
        related: [type],
        fixes: [pool.get('size').isSet && removal(profile), setting(type, 'VirtualMachines')],
      });
    }),
  },
];
