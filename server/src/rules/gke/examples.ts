import type { JsonObject } from '../../model/value';
import { examplesOf } from '../example';

export const pool = examplesOf('gcp:container:NodePool', { cluster: 'shop', location: 'us-central1', nodeCount: 1 });

export const cluster = examplesOf('gcp:container:Cluster', {
  location: 'us-central1',
  initialNodeCount: 1,
  removeDefaultNodePool: true,
});

export function nodes(nodeConfig: JsonObject): JsonObject {
  return pool({ nodeConfig });
}

/** A cluster, and a pool that refers to it. */
export function clusterAndPool(clusterArgs: JsonObject, poolArgs: JsonObject): JsonObject[] {
  return [cluster(clusterArgs, { name: 'shop' }), pool({ cluster: '${shop.name}', ...poolArgs })];
}
