import { examplesOf } from '../example';

export const oceanGroup = examplesOf('spotinst:azure:OceanNpVirtualNodeGroup', { oceanId: 'o-1234abcd' });

export const oceanCluster = examplesOf('spotinst:azure:OceanNp', {
  aksClusterName: 'shop',
  aksRegion: 'eastus',
  aksResourceGroupName: 'shop',
  aksInfrastructureResourceGroupName: 'MC_shop_shop_eastus',
  controllerClusterId: 'shop',
  availabilityZones: ['1', '2', '3'],
});

export function subnetId(network: string, subnet: string): string {
  return `/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/${network}/subnets/${subnet}`;
}
