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
  name: &replaces { change: replaces-pool, for: { gke-cluster: { change: replaces-cluster } } }
  namePrefix: *replaces
  initialNodeCount: *replaces
  maxPodsPerNode: *replaces
  placementPolicy.policyName: *replaces
  queuedProvisioning: *replaces
  networkConfig.createPodRange: *replaces
  networkConfig.podRange: *replaces
  networkConfig.podIpv4CidrBlock: *replaces
  networkConfig.subnetwork: *replaces
  networkConfig.podCidrOverprovisionConfig: *replaces
  networkConfig.additionalNodeNetworkConfigs: *replaces
  networkConfig.additionalPodNetworkConfigs: *replaces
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
  spot: &replaces { change: replaces-pool, for: { gke-cluster: { change: replaces-cluster } } }
  preemptible: *replaces
  flexStart: *replaces
  maxRunDuration: *replaces
  serviceAccount: *replaces
  oauthScopes: *replaces
  metadata: *replaces
  guestAccelerators: *replaces
  localSsdCount: *replaces
  localSsdEncryptionMode: *replaces
  localNvmeSsdBlockConfig: *replaces
  ephemeralStorageConfig: *replaces
  ephemeralStorageLocalSsdConfig: *replaces
  secondaryBootDisks: *replaces
  minCpuPlatform: *replaces
  reservationAffinity: *replaces
  shieldedInstanceConfig: *replaces
  bootDiskKmsKey: *replaces
  enableConfidentialStorage: *replaces
  nodeGroup: *replaces
  soleTenantConfig.nodeAffinities: *replaces
  sandboxConfig: *replaces
  hostMaintenancePolicy.maintenanceInterval: *replaces
  advancedMachineFeatures.threadsPerCore: *replaces
  advancedMachineFeatures.enableNestedVirtualization: *replaces
  confidentialNodes.confidentialInstanceType: *replaces
  machineType: { change: recycles-nodes }
  imageType: { change: recycles-nodes }
  diskSizeGb: { change: recycles-nodes }
  diskType: { change: recycles-nodes }
  bootDisk: { change: recycles-nodes }
  storagePools: { change: recycles-nodes }
  kubeletConfig: { change: recycles-nodes }
  linuxNodeConfig: { change: recycles-nodes }
  windowsNodeConfig: { change: recycles-nodes }
  containerdConfig: { change: recycles-nodes }
  gcfsConfig: { change: recycles-nodes }
  gvnic: { change: recycles-nodes }
  confidentialNodes: { change: recycles-nodes }
  workloadMetadataConfig: { change: recycles-nodes }
