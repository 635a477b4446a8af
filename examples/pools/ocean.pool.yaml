# No mistakes: LocalDNS and host encryption, with all that they need.
type: spotinst:azure:OceanNpVirtualNodeGroup
name: secure
properties:
  oceanId: o-12345678
  osType: Linux
  minCount: 2
  maxCount: 10
  filters:
    minVcpu: 4
    maxVcpu: 8
  encryptionAtHost: true
  preferredVmSizes: [Standard_D4s_v5, Standard_D8s_v5]
  localDnsProfiles:
    - mode: Required
