import type { PoolLayout, ResourceType } from '../resource-type';

const POOL: PoolLayout = {
  paths: {
    name: 'name',
    cluster: 'oceanId',
    min: 'minCount',
    max: 'maxCount',
    size: 'preferredVmSizes',
    labels: 'labels',
    taints: 'taints',
    maxPods: 'maxPodsPerNode',
    version: 'kubernetesVersion',
    zones: 'availabilityZones',
    osType: 'osType',
    osSku: 'osSku',
    osDiskType: 'osDiskType',
    osDiskSize: 'osDiskSizeGb',
    hostEncryption: 'encryptionAtHost',
    publicIp: 'enableNodePublicIp',
    nodeSubnet: 'vnetSubnetIds',
    podSubnet: 'podSubnetIds',
    linuxConfig: 'linuxOsConfigs',
    localDns: 'localDnsProfiles',
  },
};

export const OCEAN_TYPES: readonly ResourceType[] = [
  {
    token: 'spotinst:azure/oceanNp:OceanNp',
    kind: 'ocean-cluster',
    provider: 'spotinst',
    title: 'Spot Ocean cluster for AKS',
    schema: 'ocean-cluster',
    pools: [POOL],
    template: {
      aksClusterName: 'my-cluster',
      aksRegion: 'eastus',
      aksResourceGroupName: 'my-group',
      aksInfrastructureResourceGroupName: 'MC_my-group_my-cluster_eastus',
      controllerClusterId: 'my-cluster',
      availabilityZones: ['1', '2', '3'],
    },
  },
  {
    token: 'spotinst:azure/oceanNpVirtualNodeGroup:OceanNpVirtualNodeGroup',
    kind: 'ocean-group',
    provider: 'spotinst',
    title: 'Spot Ocean virtual node group',
    schema: 'ocean-group',
    inheritsFrom: 'ocean-cluster',
    pools: [POOL],
    template: { oceanId: 'o-12345678', minCount: 1, maxCount: 10, filters: { minVcpu: 4, maxVcpu: 16 } },
  },
];
