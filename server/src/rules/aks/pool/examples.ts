import type { JsonObject } from '../../../model/value';
import { examplesOf } from '../../example';
import { CLUSTER_ID } from '../../azure-nodes/resource-ids';

const CLUSTER = {
  location: 'westeurope',
  resourceGroupName: 'shop',
  dnsPrefix: 'shop',
  identity: { type: 'SystemAssigned' },
};
const vmSize = 'Standard_D4s_v5';

export const azurePool = examplesOf('azure:containerservice:KubernetesClusterNodePool', {
  name: 'web',
  kubernetesClusterId: CLUSTER_ID,
  vmSize,
  nodeCount: 3,
});

export const nativePool = examplesOf('azure-native:containerservice:AgentPool', {
  agentPoolName: 'web',
  resourceGroupName: 'shop',
  resourceName: 'shop',
  vmSize,
  count: 3,
});

/** A cluster named `shop`, with these fields in its default pool. */
export function azureCluster(pool: JsonObject, cluster: JsonObject = {}): JsonObject {
  const defaultNodePool = { name: 'system', vmSize, nodeCount: 3, ...pool };
  const make = examplesOf('azure:containerservice:KubernetesCluster', CLUSTER);
  return make({ ...cluster, defaultNodePool }, { name: 'shop' });
}

/** A cluster named `shop`, with these fields in its one pool. */
export function nativeCluster(pool: JsonObject): JsonObject {
  const agentPoolProfiles = [{ name: 'system', vmSize, count: 3, ...pool }];
  return examplesOf('azure-native:containerservice:ManagedCluster', CLUSTER)({ agentPoolProfiles }, { name: 'shop' });
}
