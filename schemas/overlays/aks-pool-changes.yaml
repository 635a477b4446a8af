# What editing a field does to a deployed AKS pool.
mounts: aks-pools
spellings:
  - [name, agentPoolName]
  - [nodeCount, count]
fields:
  nodeCount: { change: in-place }
  autoScalingEnabled: { change: in-place }
  minCount: { change: in-place }
  maxCount: { change: in-place }
  scaleDownMode: { change: in-place }
  mode: { change: in-place }
  nodeLabels: { change: in-place }
  nodeTaints: { change: in-place }
  tags: { change: in-place }
  upgradeSettings: { change: in-place }
  temporaryNameForRotation: { change: in-place }
  powerState: { change: in-place }
  orchestratorVersion: { change: recycles-nodes }
  localDNSProfile: { change: recycles-nodes }
---
# azurerm rebuilds a pool for these.
mounts: azurerm-pools
fields:
  vmSize: { change: rotates }
  zones: { change: rotates }
  maxPods: { change: rotates }
  osDiskSizeGb: { change: rotates }
  osDiskType: { change: rotates }
  vnetSubnetId: { change: rotates }
  vnetSubnetIdRef: { change: rotates }
  vnetSubnetIdSelector: { change: rotates }
  podSubnetId: { change: rotates }
  podSubnetIdRef: { change: rotates }
  podSubnetIdSelector: { change: rotates }
  hostEncryptionEnabled: { change: rotates }
  nodePublicIpEnabled: { change: rotates }
  fipsEnabled: { change: rotates }
  ultraSsdEnabled: { change: rotates }
  snapshotId: { change: rotates }
  kubeletConfig: { change: rotates }
  linuxOsConfig: { change: rotates }
  kubeletDiskType: { change: rotates }
  onlyCriticalAddonsEnabled: { change: rotates }
---
mounts: [crossplane-pool-resources, azure-pool]
fields:
  name: { change: replaces-pool }
  kubernetesClusterId: { change: replaces-pool }
  kubernetesClusterIdRef: { change: replaces-pool }
  kubernetesClusterIdSelector: { change: replaces-pool }
  osType: { change: replaces-pool }
  osSku: { change: replaces-pool }
  priority: { change: replaces-pool }
  evictionPolicy: { change: replaces-pool }
  spotMaxPrice: { change: replaces-pool }
  windowsProfile: { change: replaces-pool }
  gpuInstance: { change: replaces-pool }
  gpuDriver: { change: replaces-pool }
  hostGroupId: { change: replaces-pool }
  capacityReservationGroupId: { change: replaces-pool }
  proximityPlacementGroupId: { change: replaces-pool }
  nodePublicIpPrefixId: { change: replaces-pool }
  nodeNetworkProfile.nodePublicIpTags: { change: replaces-pool }
  messageOfTheDay: { change: replaces-pool }
---
mounts: azurerm-clusters.defaultNodePool
fields:
  osSku: { change: rotates }
  name: { change: replaces-cluster }
  type: { change: replaces-cluster }
  gpuInstance: { change: replaces-cluster }
  gpuDriver: { change: replaces-cluster }
  hostGroupId: { change: replaces-cluster }
  capacityReservationGroupId: { change: replaces-cluster }
  proximityPlacementGroupId: { change: replaces-cluster }
  nodePublicIpPrefixId: { change: replaces-cluster }
  nodeNetworkProfile.nodePublicIpTags: { change: replaces-cluster }
  messageOfTheDay: { change: replaces-cluster }
---
# azure-native has no rotation, so Azure's own refusal stands.
mounts: azure-native-pools
fields:
  vmSize: { change: refused }
  maxPods: { change: refused }
  osType: { change: refused }
  osDiskType: { change: refused }
  osDiskSizeGB: { change: refused }
  enableEncryptionAtHost: { change: refused }
  gpuInstanceProfile: { change: refused }
  scaleSetPriority: { change: refused }
  spotMaxPrice: { change: refused }
  enableNodePublicIP: { change: refused }
  availabilityZones: { change: refused }
  vnetSubnetID: { change: refused }
  kubeletConfig: { change: refused }
  linuxOSConfig: { change: refused }
  # azurerm rebuilds the pool for these, rather than sending an update.
  scaleSetEvictionPolicy: { change: refused }
  podSubnetID: { change: refused }
  hostGroupID: { change: refused }
---
mounts: azure-native-pool
fields:
  agentPoolName: { change: replaces-pool }
  resourceName: { change: replaces-pool }
  resourceGroupName: { change: replaces-pool }
  # Azure would refuse these too, but the provider replaces the resource instead of asking.
  vmSize: { change: replaces-pool }
  gpuInstanceProfile: { change: replaces-pool }
