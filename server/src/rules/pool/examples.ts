import { examplesOf } from '../example';

export const doksPool = examplesOf('digitalocean:KubernetesNodePool', {
  clusterId: 'bd5f5959-5e1e-4205-a714-a914373942af',
  size: 's-2vcpu-4gb',
  nodeCount: 2,
});
