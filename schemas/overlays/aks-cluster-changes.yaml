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
  agentPoolProfiles.name: { change: refused }
