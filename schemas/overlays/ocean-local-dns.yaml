# LocalDNS came with release 3.138.0, after the one that the shapes were extracted from.
mounts: ocean-pools
fields:
  localDnsProfiles:
    concept: localDns
    add: { type: array, items: { type: object, title: LocalDnsProfile, required: [mode] } }
    since: 3.138.0
    doc: Runs a caching DNS proxy on each node. Only the first item is sent.
    requires: Linux, sizes with 4 or more vCPUs, and Kubernetes 1.31 or later.
    change: needs-full-roll
    snippets:
      LocalDNS with its defaults: [{ mode: Required }]
      LocalDNS with overrides:
        - mode: Required
          vnetDnsOverrides: &vnetZones
            - { zone: ., protocol: PreferUDP, forwardDestination: VnetDNS }
            - { zone: cluster.local, protocol: ForceTCP, forwardDestination: ClusterCoreDNS }
          kubeDnsOverrides: &kubeZones
            - { zone: ., protocol: PreferUDP, forwardDestination: ClusterCoreDNS }
            - { zone: cluster.local, protocol: ForceTCP, forwardDestination: ClusterCoreDNS }
  localDnsProfiles.mode:
    add: { type: string }
    doc: Required turns LocalDNS on, Preferred only validates the profile, and Disabled turns it off.
    enum: [Required, Preferred, Disabled]
    case: unconfirmed
  localDnsProfiles.vnetDnsOverrides:
    add: { type: array, items: { type: object, title: VnetDnsOverride, required: [zone] } }
    doc: How each zone is resolved for the kubelet, and for pods whose DNS policy is Default.
    snippets: { root and cluster zones: *vnetZones }
  localDnsProfiles.kubeDnsOverrides:
    add: { type: array, items: { type: object, title: KubeDnsOverride, required: [zone] } }
    doc: How each zone is resolved for pods whose DNS policy is ClusterFirst, as most are.
    snippets: { root and cluster zones: *kubeZones }
---
mounts: [ocean-pools.localDnsProfiles.vnetDnsOverrides, ocean-pools.localDnsProfiles.kubeDnsOverrides]
fields:
  zone:
    add: { type: string }
    doc: The domain that these settings apply to. "." covers every name that no other zone does.
    examples: [., cluster.local]
  queryLogging:
    add: { type: string }
    doc: Whether to log only failed queries, or all of them.
    enum: [Error, Log]
    case: unconfirmed
    default: Error
  protocol:
    add: { type: string }
    doc: The transport for queries that the proxy passes on.
    enum: [PreferUDP, ForceTCP]
    case: unconfirmed
    defaultNote: PreferUDP, though AKS documents ForceTCP for cluster.local
  forwardDestination:
    add: { type: string }
    doc: Who answers what the cache can't, either the cluster's CoreDNS or the virtual network's DNS servers.
    requires: ClusterCoreDNS for cluster.local, and VnetDNS for "." in `vnetDnsOverrides`.
    enum: [ClusterCoreDNS, VnetDNS]
    case: unconfirmed
    defaultNote: ClusterCoreDNS, though AKS documents VnetDNS for the virtual network's outside zones
  forwardPolicy:
    add: { type: string }
    doc: The order in which upstream servers are tried.
    enum: [Sequential, RoundRobin, Random]
    case: unconfirmed
    default: Sequential
  maxConcurrent:
    add: { type: integer }
    doc: How many queries may be in flight at once.
    default: 1000
    unset: [-1]
  cacheDurationInSeconds:
    add: { type: integer }
    doc: The longest that an answer is cached. A record with a shorter TTL expires sooner.
    default: 3600
    unset: [-1]
  serveStaleDurationInSeconds:
    add: { type: integer }
    doc: How long after it expires an answer may still be served.
    default: 3600
    unset: [-1]
  serveStale:
    add: { type: string }
    doc: Whether an expired answer is served at once, only after the upstream server has been tried, or never (Disable).
    requires: For Verify, a `protocol` other than ForceTCP.
    enum: [Immediate, Verify, Disable]
    # Disabled is the documentation's spelling, and has a rule of its own.
    accepted: [Disabled]
    case: unconfirmed
    default: Immediate
