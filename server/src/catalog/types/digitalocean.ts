import type { ResourceType } from '../resource-type';

const NODES = { size: 's-2vcpu-4gb', nodeCount: 3 };

export const DIGITALOCEAN_TYPES: readonly ResourceType[] = [
  {
    token: 'digitalocean:index/kubernetesCluster:KubernetesCluster',
    kind: 'doks-cluster',
    provider: 'digitalocean',
    title: 'DigitalOcean Kubernetes cluster',
    schema: 'doks-cluster',
    pools: ['nodePool'],
    template: { region: 'ams3', version: 'latest', nodePool: { name: 'system', ...NODES } },
  },
  {
    token: 'digitalocean:index/kubernetesNodePool:KubernetesNodePool',
    kind: 'doks-pool',
    provider: 'digitalocean',
    title: 'DigitalOcean node pool',
    schema: 'doks-pool',
    pools: [''],
    template: { clusterId: '00000000-0000-0000-0000-000000000000', ...NODES },
  },
];
