mounts:
  ocean-cluster: ['']
  ocean-group: ['']
version: 3.138.0
fields:
  encryptionAtHost:
    add: { type: boolean }
    since: 3.138.0
    doc: Encrypts each node's temporary disk and disk caches on the host that runs it.
    requires: '`preferredVmSizes` that support it, and the `EncryptionAtHost` feature on the subscription.'
    default: false
    change: needs-full-roll
  preferredVmSizes:
    add: { type: array, items: { type: string } }
    since: 3.138.0
    doc: The VM sizes that Ocean should launch. With `encryptionAtHost`, they keep nodes on sizes that support it.
    machine: azure
  localDnsProfiles:
    add: { type: array, items: { type: object, title: LocalDnsProfile, required: [mode] } }
    since: 3.138.0
    doc: Runs a caching DNS proxy on each node. Only the first item is sent.
    requires: Linux, sizes with 4 or more vCPUs, and Kubernetes 1.31 or later.
    change: needs-full-roll
  localDnsProfiles.mode:
    add: { type: string }
    doc: '`Required` turns LocalDNS on. `Preferred` only validates the profile.'
    enum: [Required, Preferred, Disabled]
    case: unconfirmed
  osType:
    doc: The operating system of the nodes.
    enum: [Linux, Windows]
    case: unconfirmed
    default: Linux
    change: refused
  kubernetesVersion:
    doc: The Kubernetes version of new nodes, such as `1.33` or `1.33.2`.
    defaultNote: the control plane's version
    isVersion: true
    change: needs-roll
  spotPercentage:
    doc: The share of nodes that Ocean keeps on Spot VMs.
    minimum: 0
    maximum: 100
    unset: [-1]
