import { examplesOf } from '../example';

export const doksCluster = examplesOf('digitalocean:KubernetesCluster', {
  region: 'ams3',
  version: 'latest',
  nodePool: { name: 'system', size: 's-2vcpu-4gb', nodeCount: 2 },
});
