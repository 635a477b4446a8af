apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesCluster
metadata:
  name: ledger
spec:
  forProvider:
    location: westeurope
    resourceGroupName: ledger-rg
    dnsPrefix: ledger
    identity:
      type: SystemAssigned
    defaultNodePool:
      name: system
      vmSize: Standard_D4s_v5
      nodeCount: 3
---
# Two mistakes: the object's name is no valid pool name, and the size has no host encryption.
apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesClusterNodePool
metadata:
  name: ledger-workers
spec:
  forProvider:
    kubernetesClusterIdRef:
      name: ledger
    vmSize: Standard_D4_v3
    hostEncryptionEnabled: true
    autoScalingEnabled: true
    minCount: 2
    maxCount: 10
