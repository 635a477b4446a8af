const GROUP_ID = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop';

/** The id of an example resource. */
export function resourceId(path: string): string {
  return `${GROUP_ID}/providers/${path}`;
}

export function subnetId(network: string, subnet: string): string {
  return resourceId(`Microsoft.Network/virtualNetworks/${network}/subnets/${subnet}`);
}

export const CLUSTER_ID = resourceId('Microsoft.ContainerService/managedClusters/shop');
