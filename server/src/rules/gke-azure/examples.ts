import type { JsonObject } from '../../model/value';
import { documentOf, examplesOf } from '../example';

export const RESOURCE_GROUP = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/net';
export const NETWORKS = `${RESOURCE_GROUP}/providers/Microsoft.Network/virtualNetworks`;

const sshConfig = {
  authorizedKey: 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA ops',
};

export const pool = examplesOf('gcp:container:AzureNodePool', {
  cluster: 'fleet',
  location: 'us-west1',
  version: '1.35.3-gke.300',
  subnetId: `${NETWORKS}/main/subnets/nodes`,
  autoscaling: { minNodeCount: 1, maxNodeCount: 3 },
  maxPodsConstraint: { maxPodsPerNode: 110 },
  config: { sshConfig },
});

export function poolWithConfig(config: JsonObject): JsonObject {
  return pool({ config: { sshConfig, ...config } });
}

/** A cluster in the network `main`, and a pool of it in this subnet. */
export function poolInSubnet(subnetId: string): JsonObject[] {
  const networking = { virtualNetworkId: `${NETWORKS}/main` };
  return [
    documentOf('gcp:container:AzureCluster', { location: 'us-west1', networking }, { name: 'fleet' }),
    pool({ cluster: '${fleet.name}', subnetId }),
  ];
}
