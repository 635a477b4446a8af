import { oceanGroup } from './ocean-examples';
import { eachPool, type Rule } from '../rule';
import { subnetId } from './resource-ids';
import { AKS_API, aksPage } from './sources';
import { OCEAN_KINDS } from './settings';

const SUBNET_ID =
  /^(\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\/Microsoft\.Network\/virtualNetworks\/[^/]+)\/subnets\/[^/]+$/i;

export const NETWORK_RULES: readonly Rule[] = [
  {
    id: 'aks/max-pods-range',
    severity: 'error',
    raisedBy: 'overlay',
    summary: 'The pod limit of a node is outside 10 to 250.',
    why: "AKS refuses the pool. Spot's API stores a limit under 10, and the nodes then fail to launch.",
    source: aksPage('concepts-network-ip-address-planning'),
    bad: oceanGroup({ maxPodsPerNode: 300 }),
    good: oceanGroup({ maxPodsPerNode: 110 }),
  },
  {
    id: 'aks/subnet-id-format',
    severity: 'error',
    fixable: 'never',
    summary: 'A subnet of an Ocean cluster or group is not given by its full resource ID.',
    why: "Ocean hands the value to AKS, which takes only the whole ID, not a subnet's name or a virtual network's ID.",
    source: AKS_API,
    bad: oceanGroup({ vnetSubnetIds: ['nodes'] }),
    good: oceanGroup({ vnetSubnetIds: [subnetId('shop', 'nodes')] }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      for (const at of [...pool.get('nodeSubnet').items, ...pool.get('podSubnet').items]) {
        if (!at.string || networkOf(at.string)) continue;
        const form = '/subscriptions/…/resourceGroups/…/providers/Microsoft.Network/virtualNetworks/…/subnets/…';
        report({ at, message: `${at.name} has "${at.shown}", which is not a subnet's resource ID: ${form}` });
      }
    }),
  },
];

/** The ID of the virtual network that a well-formed subnet ID lies in. */
export function networkOf(subnet: string | undefined): string | undefined {
  return SUBNET_ID.exec(subnet ?? '')?.[1];
}
