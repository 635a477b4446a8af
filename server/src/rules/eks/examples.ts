import type { JsonObject } from '../../model/value';
import { documentOf } from '../example';
import { eksGroup } from '../pool/examples';

export const TEMPLATE_REF = { id: 'lt-0123456789abcdef0', version: '1' };

/** A launch template, and a group that uses it. */
export function templatedGroup(template: JsonObject, args: JsonObject = {}): JsonObject[] {
  return [
    documentOf('aws:ec2:LaunchTemplate', template, { name: 'nodes' }),
    eksGroup({ launchTemplate: { id: '${nodes.id}', version: '1' }, ...args }),
  ];
}

/** A cluster at a Kubernetes version, and a group in it. */
export function groupInCluster(version: string, args: JsonObject): JsonObject[] {
  const cluster = {
    version,
    roleArn: 'arn:aws:iam::123456789012:role/cluster',
    vpcConfig: { subnetIds: ['subnet-0123456789abcdef0', 'subnet-0123456789abcdef1'] },
  };
  return [documentOf('aws:eks:Cluster', cluster, { name: 'shop' }), eksGroup({ clusterName: '${shop.name}', ...args })];
}
