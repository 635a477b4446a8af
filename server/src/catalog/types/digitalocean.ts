import type { PoolLayout, ResourceType } from '../resource-type';

const PATHS: PoolLayout['paths'] = {
  name: 'name',
  cluster: 'clusterId',
  count: 'nodeCount',
  min: 'minNodes',
  max: 'maxNodes',
  autoscale: 'autoScale',
  size: 'size',
  labels: 'labels',
  taints: 'taints',
};

const NODES = { size: 's-2vcpu-4gb', nodeCount: 3 };

export const DIGITALOCEAN_TYPES: readonly ResourceType[] = [
  {
    token: 'digitalocean:index/kubernetesCluster:KubernetesCluster',
    kind: 'doks-cluster',
    provider: 'digitalocean',
    title: 'DigitalOcean Kubernetes cluster',
    schema: 'doks-cluster',
    pools: [{ at: 'nodePool', paths: PATHS }],
    template: { region: 'ams3', version: 'latest', nodePool: { name: 'system', ...NODES } },
  },
  {
    token: 'digitalocean:index/kubernetesNodePool:KubernetesNodePool',
    kind: 'doks-pool',
    provider: 'digitalocean',
    title: 'DigitalOcean node pool',
    schema: 'doks-pool',
    pools: [{ paths: PATHS }],
    template: { clusterId: '00000000-0000-0000-0000-000000000000', ...NODES },
  },
];
