# What Crossplane's AKS clusters and pools have beside their arguments.
mounts: [crossplane-clusters.$spec, crossplane-pool-resources.$spec]
fields:
  deletionPolicy:
    doc: What happens in Azure when this object is deleted. `Orphan` leaves the resource running.
    default: Delete
  managementPolicies:
    doc: What Crossplane may do to the resource in Azure. `Observe` alone only reads it, and an empty list pauses it.
    default: ['*']
    snippets:
      Only observe: [Observe]
      Never delete: [Observe, Create, Update, LateInitialize]
      Leave the node count to the autoscaler: [Observe, Create, Update, Delete]
  providerConfigRef:
    doc: The provider configuration whose credentials and subscription are used.
    defaultNote: the one named `default`
  providerConfigRef.name:
    doc: The name of the provider configuration.
  providerConfigRef.kind:
    doc: Whether the configuration is one in this namespace or one for the whole Kubernetes cluster.
    examples: [ProviderConfig, ClusterProviderConfig]
  providerConfigRef.policy:
    doc: When the configuration is looked up, and whether it has to exist.
  writeConnectionSecretToRef:
    doc: The Kubernetes Secret to which Crossplane writes the connection details, such as a cluster's kubeconfig.
  writeConnectionSecretToRef.name:
    doc: The name of the Secret.
  writeConnectionSecretToRef.namespace:
    doc: The namespace of the Secret.
  publishConnectionDetailsTo:
    doc: Writes the connection details to an external secret store. Crossplane 2 has dropped it.
