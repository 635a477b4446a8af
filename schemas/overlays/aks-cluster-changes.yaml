# What editing a field does to a deployed AKS cluster.
mounts: azurerm-clusters
fields:
  name: { change: replaces-cluster }
  location: { change: replaces-cluster }
  resourceGroupName: { change: replaces-cluster }
  edgeZone: { change: replaces-cluster }
  nodeResourceGroup: { change: replaces-cluster }
  dnsPrefix: { change: replaces-cluster }
  dnsPrefixPrivateCluster: { change: replaces-cluster }
  diskEncryptionSetId: { change: replaces-cluster }
  privateClusterEnabled: { change: replaces-cluster }
  privateDnsZoneId: { change: replaces-cluster }
  roleBasedAccessControlEnabled: { change: replaces-cluster }
  kubeletIdentity: { change: replaces-cluster }
  linuxProfile.adminUsername: { change: replaces-cluster }
  linuxProfile.sshKey: { change: replaces-cluster }
  windowsProfile.adminUsername: { change: replaces-cluster }
  oidcIssuerEnabled:
    change: [{ from: 'true', to: 'false', effect: replaces-cluster }]
  networkProfile.networkPlugin:
    change: [{ from: '.+', unless: { networkPluginMode: overlay }, effect: replaces-cluster }]
  networkProfile.networkPluginMode:
    change: [{ to: overlay, effect: in-place }, { effect: replaces-cluster }]
  networkProfile.networkMode: { change: replaces-cluster }
  networkProfile.networkPolicy: &only-to-cilium
    change: [{ to: cilium, effect: in-place }, { from: '.+', effect: replaces-cluster }]
  networkProfile.networkDataPlane: *only-to-cilium
  networkProfile.podCidr: &set-once
    change: [{ from: '.+', to: '.+', effect: replaces-cluster }]
  networkProfile.podCidrs: *set-once
  networkProfile.serviceCidr: { change: replaces-cluster }
  networkProfile.serviceCidrs: { change: replaces-cluster }
  networkProfile.dnsServiceIp: { change: replaces-cluster }
  networkProfile.ipVersions: { change: replaces-cluster }
  networkProfile.loadBalancerSku: { change: replaces-cluster }
  kubernetesVersion: { change: in-place }
  autoScalerProfile: { change: in-place }
  skuTier: { change: in-place }
  tags: { change: in-place }
---
mounts: azure-native-cluster
fields:
  resourceName: { change: replaces-cluster }
  resourceGroupName: { change: replaces-cluster }
  location: { change: replaces-cluster }
  dnsPrefix: { change: refused }
  fqdnSubdomain: { change: refused }
  nodeResourceGroup: { change: refused }
  enableRBAC: { change: refused }
  linuxProfile.adminUsername: { change: refused }
  windowsProfile.adminUsername: { change: refused }
  networkProfile.serviceCidr: { change: refused }
  networkProfile.dnsServiceIP: { change: refused }
  kubernetesVersion: { change: in-place }
  autoScalerProfile: { change: in-place }
  tags: { change: in-place }
  agentPoolProfiles:
    change:
      - effect: refused
        note: Azure doesn't add, rename or remove pools through the cluster. Declare the pool as an AgentPool.
---
# What is refused is adding or removing a pool, and a new name does both. The other fields must not inherit that.
# aks-pool-changes.yaml has those that are missing here.
mounts: azure-native-cluster.agentPoolProfiles
fields:
  name: { change: refused }
  capacityReservationGroupID: { change: in-place }
  creationData: { change: in-place }
  enableFIPS: { change: in-place }
  enableUltraSSD: { change: in-place }
  gatewayProfile: { change: in-place }
  gpuProfile: { change: in-place }
  kubeletDiskType: { change: in-place }
  messageOfTheDay: { change: in-place }
  networkProfile: { change: in-place }
  nodePublicIPPrefixID: { change: in-place }
  osSKU: { change: in-place }
  podIPAllocationMode: { change: in-place }
  proximityPlacementGroupID: { change: in-place }
  securityProfile: { change: in-place }
  type: { change: in-place }
  virtualMachineNodesStatus: { change: in-place }
  virtualMachinesProfile: { change: in-place }
  windowsProfile: { change: in-place }
  workloadRuntime: { change: in-place }
  hostGroupID: { change: in-place }
  podSubnetID: { change: in-place }
  scaleSetEvictionPolicy: { change: in-place }
