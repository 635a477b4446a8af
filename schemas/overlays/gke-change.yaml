# What an edit does to a deployed pool. A pool inside a Cluster can't be replaced alone, so the cluster goes with it.
mounts: gke-pool
fields:
  cluster: { change: replaces-pool }
  location: { change: replaces-pool }
  project: { change: replaces-pool }
---
mounts: gke-cluster
fields:
  enableAutopilot: { change: replaces-cluster }
  initialNodeCount: { change: replaces-cluster }
  defaultMaxPodsPerNode: { change: replaces-cluster }
  nodePools: { change: replaces-cluster }
  nodeVersion: { change: recycles-nodes }
  nodeLocations: { change: in-place }
  removeDefaultNodePool: { change: in-place }
---
mounts: gke-pools
fields:
  name: { change: replaces-pool }
  namePrefix: { change: replaces-pool }
  initialNodeCount: { change: replaces-pool }
  maxPodsPerNode: { change: replaces-pool }
  placementPolicy.policyName: { change: replaces-pool }
  queuedProvisioning: { change: replaces-pool }
  networkConfig.createPodRange: { change: replaces-pool }
  networkConfig.podRange: { change: replaces-pool }
  networkConfig.podIpv4CidrBlock: { change: replaces-pool }
  networkConfig.subnetwork: { change: replaces-pool }
  networkConfig.podCidrOverprovisionConfig: { change: replaces-pool }
  networkConfig.additionalNodeNetworkConfigs: { change: replaces-pool }
  networkConfig.additionalPodNetworkConfigs: { change: replaces-pool }
  version: { change: recycles-nodes }
  nodeCount: { change: in-place }
  ignoreNodeCountChanges: { change: in-place }
  autoscaling: { change: in-place }
  nodeLocations: { change: in-place }
  management: { change: in-place }
  maintenancePolicies: { change: in-place }
  nodeDrainConfigs: { change: in-place }
  upgradeSettings: { change: in-place }
  placementPolicy: { change: in-place }
  networkConfig: { change: in-place }
---
mounts: gke-nodes
fields:
  '': { change: in-place }
  spot: { change: replaces-pool }
  preemptible: { change: replaces-pool }
  flexStart: { change: replaces-pool }
  maxRunDuration: { change: replaces-pool }
  serviceAccount: { change: replaces-pool }
  oauthScopes: { change: replaces-pool }
  metadata: { change: replaces-pool }
  guestAccelerators: { change: replaces-pool }
  localSsdCount: { change: replaces-pool }
  localSsdEncryptionMode: { change: replaces-pool }
  localNvmeSsdBlockConfig: { change: replaces-pool }
  ephemeralStorageConfig: { change: replaces-pool }
  ephemeralStorageLocalSsdConfig: { change: replaces-pool }
  secondaryBootDisks: { change: replaces-pool }
  minCpuPlatform: { change: replaces-pool }
  reservationAffinity: { change: replaces-pool }
  shieldedInstanceConfig: { change: replaces-pool }
  bootDiskKmsKey: { change: replaces-pool, clearedWhenRemoved: true }
  enableConfidentialStorage: { change: replaces-pool }
  nodeGroup: { change: replaces-pool, clearedWhenRemoved: true }
  soleTenantConfig.nodeAffinities: { change: replaces-pool }
  sandboxConfig: { change: replaces-pool }
  hostMaintenancePolicy.maintenanceInterval: { change: replaces-pool }
  advancedMachineFeatures.threadsPerCore: { change: replaces-pool }
  advancedMachineFeatures.enableNestedVirtualization: { change: replaces-pool }
  confidentialNodes.confidentialInstanceType: { change: replaces-pool }
  machineType: { change: recycles-nodes }
  imageType: { change: recycles-nodes }
  diskSizeGb: { change: recycles-nodes }
  diskType: { change: recycles-nodes }
  bootDisk: { change: recycles-nodes }
  storagePools: { change: recycles-nodes }
  kubeletConfig: { change: recycles-nodes, clearedWhenRemoved: true }
  linuxNodeConfig: { change: recycles-nodes }
  windowsNodeConfig: { change: recycles-nodes }
  containerdConfig: { change: recycles-nodes }
  gcfsConfig: { change: recycles-nodes }
  gvnic: { change: recycles-nodes }
  confidentialNodes: { change: recycles-nodes }
  workloadMetadataConfig: { change: recycles-nodes }
