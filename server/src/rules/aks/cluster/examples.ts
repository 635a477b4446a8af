import type { JsonObject } from '../../../model/value';
import { documentOf } from '../../example';
import { azureCluster } from '../pool/examples';

export const OVERLAY = { networkPlugin: 'azure', networkPluginMode: 'overlay' };
export const FLAT = { networkPlugin: 'azure' };
export const UUID = '11111111-2222-3333-4444-555555555555';

export function clusterWith(args: JsonObject): JsonObject {
  return azureCluster({}, args);
}

export function networked(networkProfile: JsonObject, pool: JsonObject = {}): JsonObject {
  return azureCluster(pool, { networkProfile });
}

/** A subnet named `nodes`, and a cluster whose default pool is in it. */
export function inSubnet(range: string, cluster: JsonObject, pool: JsonObject = {}): JsonObject[] {
  const subnet = { resourceGroupName: 'shop', virtualNetworkName: 'shop', addressPrefixes: [range] };
  return [
    documentOf('azure:network/subnet:Subnet', subnet, { name: 'nodes' }),
    azureCluster({ ...pool, vnetSubnetId: '${nodes.id}' }, cluster),
  ];
}
