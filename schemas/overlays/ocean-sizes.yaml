# How Ocean chooses VM sizes.
mounts: ocean-pools
fields:
  preferredVmSizes:
    concept: size
    add: { type: array, items: { type: string } }
    since: 3.138.0
    doc: The VM sizes that Ocean should launch. With `encryptionAtHost`, they keep nodes on sizes that support it.
    requires: Sizes that pass `filters`.
    machine: azure
    change: in-place
  filters:
    doc: Narrows the VM sizes that Ocean may launch. A size must pass every filter, and match any one item of a list.
    snippets:
      general purpose: { minVcpu: 4, maxVcpu: 16, architectures: [x86_64], vmTypes: [generalPurpose] }
      memory optimized: { minVcpu: 4, minMemoryGib: 32, vmTypes: [memoryOptimized] }
      T4 GPUs: { minGpu: 1, gpuTypes: [nvidia-tesla-t4] }
    change: needs-full-roll
  filters.minVcpu:
    doc: The fewest vCPUs that one VM may have.
    minimum: 2
    unset: [-1]
  filters.maxVcpu:
    doc: The most vCPUs that one VM may have.
    minimum: 2
    unset: [-1]
  filters.minMemoryGib:
    doc: The least memory that one VM may have, in GiB.
    minimum: 4
    unset: [-1]
  filters.maxMemoryGib:
    doc: The most memory that one VM may have, in GiB.
    minimum: 0
    unset: [-1]
  filters.minGpu:
    doc: The fewest GPUs that one VM may have. It may be a fraction.
    minimum: 0
    maximum: 8
    unset: [-1]
  filters.maxGpu:
    doc: The most GPUs that one VM may have. 0 rules out GPU sizes.
    minimum: 0
    maximum: 8
    unset: [-1]
  filters.minDisk:
    doc: How many data disks a VM must be able to attach. It is a count, not a size.
    minimum: 1
    maximum: 64
    unset: [-1]
  filters.minNics:
    doc: How many network interfaces a VM must be able to have.
    minimum: 1
    maximum: 16
    unset: [-1]
  filters.architectures:
    doc: The processor kinds to choose from. x86_64 covers both intel64 and amd64.
    enum: [x86_64, intel64, amd64, arm64]
    case: ignored
  filters.vmTypes:
    doc: The Azure size categories to choose from.
    enum: [generalPurpose, memoryOptimized, computeOptimized, highPerformanceCompute, storageOptimized, GPU]
    case: unconfirmed
  filters.gpuTypes:
    doc: The GPU models to choose from.
    enum:
      - nvidia-tesla-t4
      - nvidia-a10
      - nvidia-tesla-a100
      - nvidia-tesla-h100
      - nvidia-tesla-v100
      - nvidia-tesla-k80
      - nvidia-tesla-m60
      - nvidia-tesla-p100
      - nvidia-tesla-p40
      - amd-radeon-instinct-mi25
    openEnded: true
    case: unconfirmed
  filters.series:
    doc: The VM series to choose from, such as Dsv5. Case, spaces and underscores don't count.
    examples: [Dsv5, Ddsv5, Dasv5, Dadsv5, Dpsv5, Dsv6, Esv5, Edsv5, Easv5, Fsv2, Lsv3, NCasT4v3]
  filters.excludeSeries:
    doc: VM series never to launch. Each is matched whole, so D does not exclude Dv3.
    examples: [Av2, Bs, Bsv2, Dv2, DSv2, Dv3, Ev3]
  filters.diskPerformance:
    doc: The class of storage that a size must support.
    enum: [Standard, Premium]
    case: unconfirmed
  filters.acceleratedNetworking:
    doc: Enabled keeps to sizes that support accelerated networking.
    enum: [Enabled, Disabled]
    case: unconfirmed
