# No mistakes.
type: gcp:container:AzureNodePool
name: workers
properties:
  cluster: fleet
  location: us-west1
  version: 1.35.3-gke.300
  subnetId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/net/providers/Microsoft.Network/virtualNetworks/main/subnets/nodes
  autoscaling: { minNodeCount: 2, maxNodeCount: 3 }
  maxPodsConstraint: { maxPodsPerNode: 110 }
  config:
    vmSize: Standard_DS2_v2
    sshConfig:
      authorizedKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA ops
