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
mounts: azurerm-pools
fields:
  # azurerm rebuilds a pool for these.
  vmSize: &rotates
    change:
      - &too-old { upstream: '<4.16.0', inline: false, effect: replaces-pool }
      - { effect: rotates }
  zones: *rotates
  maxPods: *rotates
  osDiskSizeGb: *rotates
  osDiskType: *rotates
  vnetSubnetId: *rotates
  vnetSubnetIdRef: *rotates
  vnetSubnetIdSelector: *rotates
  podSubnetIdRef: *rotates
  podSubnetIdSelector: *rotates
  hostEncryptionEnabled: *rotates
  nodePublicIpEnabled: *rotates
  ultraSsdEnabled: *rotates
  snapshotId: *rotates
  onlyCriticalAddonsEnabled: *rotates
  podSubnetId: { <<: *rotates, clearedWhenRemoved: true }
  kubeletConfig: { <<: *rotates, clearedWhenRemoved: true }
  linuxOsConfig: { <<: *rotates, clearedWhenRemoved: true }
  fipsEnabled:
    change: [{ upstream: '<4.0.0', effect: replaces-pool }, *too-old, { effect: rotates }]
  kubeletDiskType:
    change: [{ upstream: '<4.0.0', effect: in-place }, *too-old, { effect: rotates }]
  osSku:
    change:
      - { from: &linux '(Ubuntu.*|AzureLinux.*)?', to: *linux, effect: recycles-nodes }
      - { inline: true, effect: rotates }
      - { effect: replaces-pool }

  # Azure can't unset these, so azurerm replaces the resource.
  upgradeSettings.drainTimeoutInMinutes: &cannot-unset
    change: [{ from: '.+', to: '0?', effect: replaces-pool }]
    clearedWhenRemoved: true
  upgradeSettings.undrainableNodeBehavior: *cannot-unset

  name: { change: replaces-pool }
  type: { change: replaces-pool }
  kubernetesClusterId: { change: replaces-pool }
  kubernetesClusterIdRef: { change: replaces-pool }
  kubernetesClusterIdSelector: { change: replaces-pool }
  osType: { change: replaces-pool }
  priority: { change: replaces-pool }
  evictionPolicy: { change: replaces-pool }
  spotMaxPrice: { change: replaces-pool }
  windowsProfile: { change: replaces-pool }
  gpuDriver: { change: replaces-pool }
  capacityReservationGroupId: { change: replaces-pool }
  nodePublicIpPrefixId: { change: replaces-pool }
  nodeNetworkProfile.nodePublicIpTags: { change: replaces-pool }
  messageOfTheDay: { change: replaces-pool }
  gpuInstance: { change: replaces-pool, clearedWhenRemoved: true }
  hostGroupId: { change: replaces-pool, clearedWhenRemoved: true }
  proximityPlacementGroupId: { change: replaces-pool, clearedWhenRemoved: true }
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
  kubeletConfig: { change: refused, clearedWhenRemoved: true }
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
