import type { Field } from '../../engine/field';
import type { Pool } from '../../engine/pool';
import { removal, setting, swapping } from '../../fixes';
import type { Rule } from '../../rule';
import { isNative, runsValidators } from '../providers';
import { resourceId, subnetId } from '../../azure-nodes/resource-ids';
import { AKS_API, POOL_BLOCKS, POOL_REFERENCE, POOL_RESOURCE } from '../../azure-nodes/sources';
import { eachAksPool, isWindows } from './pools';
import { azurePool, nativePool } from './examples';

const HTTPS = { portStart: 443, portEnd: 443, protocol: 'TCP' };
const nodePublicIpPrefixId = resourceId('Microsoft.Network/publicIPPrefixes/nodes');
const applicationSecurityGroupIds = [resourceId('Microsoft.Network/applicationSecurityGroups/web')];
const WITHOUT_NAT = { osType: 'Windows', windowsProfile: { outboundNatEnabled: false } };

export const NETWORK_RULES: readonly Rule[] = [
  {
    id: 'aks/ip-prefix-needs-public-ip',
    severity: 'error',
    summary: 'A public IP prefix is set, but the nodes get no public IPs.',
    why: "The prefix goes unused, which is a warning. Pulumi's azure provider refuses it outright when the switch is left out.",
    source: POOL_RESOURCE,
    bad: azurePool({ nodePublicIpPrefixId }),
    good: azurePool({ nodePublicIpPrefixId, nodePublicIpEnabled: true }),
    check: eachAksPool((pool, report) => {
      const prefix = pool.get('publicIpPrefix');
      const publicIp = pool.get('publicIp');
      if (!prefix.isSet || !publicIp.isOff) return;
      report({
        at: prefix,
        severity: runsValidators(pool) && publicIp.isAbsent ? 'error' : 'warning',
        message: `${prefix.name} is for nodes with public IPs, but ${publicIp.name} is ${publicIp.shown}.`,
        related: [publicIp],
        fixes: [setting(publicIp, true), removal(prefix)],
      });
    }),
  },
  {
    id: 'aks/host-port-range',
    severity: 'error',
    summary: 'A range of host ports is outside 1 to 65535, or ends before it starts.',
    why: 'The provider or Azure refuses the pool.',
    source: POOL_BLOCKS,
    bad: azurePool({ nodeNetworkProfile: { allowedHostPorts: [{ portStart: 9000, portEnd: 8000, protocol: 'TCP' }] } }),
    good: azurePool({
      nodeNetworkProfile: { allowedHostPorts: [{ portStart: 8000, portEnd: 9000, protocol: 'TCP' }] },
    }),
    check: eachAksPool((pool, report) => {
      for (const range of hostPortsOf(pool).items) {
        const start = range.child('portStart');
        const end = range.child('portEnd');
        if ((start.number ?? -Infinity) <= (end.number ?? Infinity)) continue;
        report({
          at: start,
          message: `${start.name} is ${start.shown}, which is above ${end.name}, ${end.shown}.`,
          related: [end],
          fixes: [swapping(start, end)],
        });
      }
    }),
  },
  {
    id: 'aks/asg-needs-host-port',
    severity: 'warning',
    summary: 'A pool has application security groups, but no allowed host port.',
    why: "The deploy succeeds, but AKS doesn't put the nodes in the groups.",
    source: POOL_REFERENCE,
    bad: azurePool({ nodeNetworkProfile: { applicationSecurityGroupIds } }),
    good: azurePool({ nodeNetworkProfile: { applicationSecurityGroupIds, allowedHostPorts: [HTTPS] } }),
    check: eachAksPool((pool, report) => {
      const groups = pool.get('securityGroups');
      const ports = hostPortsOf(pool);
      if (!groups.isFilled || !ports.isEmpty) return;
      report({
        at: groups,
        message: `${groups.name} has no effect without at least one item in ${ports.name}.`,
        related: [ports],
        fixes: [removal(groups), { title: 'Open TCP port 443 on the nodes', edits: [ports.append(HTTPS)] }],
      });
    }),
  },
  {
    id: 'aks/pod-ip-mode-needs-subnet',
    severity: 'warning',
    summary: '`podIPAllocationMode` is set on a pool without a pod subnet.',
    why: 'The mode says how addresses are taken from `podSubnetID`, and the API documents it for use with one only.',
    source: AKS_API,
    bad: nativePool({ podIPAllocationMode: 'StaticBlock' }),
    good: nativePool({
      podIPAllocationMode: 'StaticBlock',
      vnetSubnetID: subnetId('shop', 'nodes'),
      podSubnetID: subnetId('shop', 'pods'),
    }),
    check: eachAksPool((pool, report) => {
      const mode = pool.fields.child('podIPAllocationMode');
      const subnet = pool.get('podSubnet');
      if (!mode.isFilled || !subnet.isEmpty) return;
      report({ at: mode, message: `${mode.name} needs ${subnet.name}, which is not set.`, fixes: [removal(mode)] });
    }),
  },
  {
    id: 'aks/outbound-nat-conflict',
    severity: 'warning',
    summary: 'Outbound NAT is turned off where Windows nodes need it.',
    why: "The API allows that only for nodes without public IPs, in a cluster whose outbound traffic doesn't leave through its load balancer.",
    source: AKS_API,
    bad: azurePool({ ...WITHOUT_NAT, nodePublicIpEnabled: true }),
    good: azurePool(WITHOUT_NAT),
    check: eachAksPool((pool, report) => {
      const nat = pool.get('outboundNat');
      const off = isNative(pool);
      if (!nat.is(off) || !isWindows(pool)) return;
      const publicIp = pool.get('publicIp');
      const outbound = pool.cluster?.args.get('networkProfile.outboundType');
      const isBalanced = outbound?.shape && outbound.stringOr('loadBalancer') === 'loadBalancer';
      const obstacle = publicIp.isTrue ? publicIp : isBalanced && outbound;
      if (!obstacle) return;
      const reason =
        obstacle === publicIp
          ? `${publicIp.name} gives the nodes public IPs`
          : `the cluster's ${obstacle.name} is loadBalancer`;
      report({
        at: nat,
        message: `${nat.name} can't be ${nat.shown} while ${reason}.`,
        related: [obstacle],
        fixes: [setting(nat, !off)],
      });
    }),
  },
];

function hostPortsOf(pool: Pool): Field {
  return pool.get('nodeNetwork').child('allowedHostPorts');
}
