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
