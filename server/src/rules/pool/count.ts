import type { Severity } from '../../model/finding';
import { capitalized } from '../../model/words';
import type { Pool } from '../engine/pool';
import { removal, setting } from '../fixes';
import { eachPool, type Rule } from '../rule';
import { eksGroup, scaledDoksPool } from './examples';
import { type Platform, platformOf, POOL_KINDS } from './platform';
import { isAutoscaled, ZERO_IS_NO_MAX } from './scaling';

type Consequence = readonly [Severity, string];

const OUT_OF_RANGE: Partial<Record<Platform, Consequence>> = {
  'azurerm-default': ['error', 'the cluster is refused at creation'],
  'azurerm-extra': ['warning', 'the pool will not keep that size'],
  'azure-native': ['warning', 'the pool will not keep that size'],
  doks: ['warning', 'the pool gets its minimum instead'],
  gce: ['info', 'the group grows to its minimum'],
  eks: ['error', 'EKS refuses the group'],
};

const AUTOSCALED: Partial<Record<Platform, Consequence>> = {
  'azurerm-default': ['info', 'is autoscaled, so an update fails once the autoscaler has resized it'],
  'azurerm-extra': ['info', 'is autoscaled, so an update can reset its size'],
  'azure-native': ['info', 'is autoscaled, so an update can reset its size'],
  doks: ['info', 'is autoscaled, so an update can reset its size'],
  gke: ['warning', 'is autoscaled, so an update can reset its size'],
  eks: ['info', 'has room to scale, so an update can undo what an autoscaler did'],
};

const NEEDS_COUNT: readonly Platform[] = ['azure-native', 'gce', 'eks'];

export const COUNT_RULES: readonly Rule[] = [
  {
    id: 'pool/count-out-of-range',
    severity: 'error',
    summary: "The node count is outside the pool's limits.",
    why: 'EKS refuses it, and so does the creation of an AKS default pool. On other AKS pools and on DigitalOcean it is a warning, as the pool gets another size. A Compute Engine group that starts below its minimum just grows, which is info.',
    source: 'https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html',
    bad: eksGroup({ scalingConfig: { minSize: 2, desiredSize: 1, maxSize: 5 } }),
    good: eksGroup({ scalingConfig: { minSize: 2, desiredSize: 2, maxSize: 5 } }),
    check: eachPool(POOL_KINDS, (pool, report) => {
      const platform = platformOf(pool);
      const [severity, consequence] = OUT_OF_RANGE[platform] ?? [];
      if (!consequence || (platform !== 'eks' && isAutoscaled(pool) !== true)) return;
      const count = pool.get('count');
      const nearest = nearestAllowedCount(pool);
      if (nearest === undefined || count.number === undefined || nearest === count.number) return;
      const isBelow = count.number < nearest;
      if (platform === 'gce' && !isBelow) return;
      const limit = pool.get(isBelow ? 'min' : 'max');
      report({
        at: count,
        severity,
        message: `${count.name} is ${count.number}, ${isBelow ? 'below' : 'above'} the ${limit.name} of ${nearest}, so ${consequence}. Use a count within the limits.`,
        related: [limit],
        fixes: [setting(count, nearest), !NEEDS_COUNT.includes(platform) && removal(count)],
      });
    }),
  },
  {
    id: 'pool/count-fights-autoscaler',
    severity: 'info',
    summary: 'An autoscaled pool also has a fixed node count.',
    why: 'The autoscaler changes the count, and a later update puts it back, which can remove busy nodes. On GKE it is a warning, as the provider says not to combine the two. Nothing is reported if `ignoreChanges` covers the count, or if Crossplane has it in `initProvider`.',
    source:
      'https://github.com/digitalocean/terraform-provider-digitalocean/blob/401992a/docs/resources/kubernetes_node_pool.md',
    bad: scaledDoksPool({ minNodes: 1, maxNodes: 5, nodeCount: 2 }),
    good: scaledDoksPool({ minNodes: 1, maxNodes: 5 }),
    check: eachPool(POOL_KINDS, (pool, report) => {
      const platform = platformOf(pool);
      const [severity, consequence] = AUTOSCALED[platform] ?? [];
      const count = pool.get('count');
      if (!consequence || count.number === undefined || isAutoscaled(pool) !== true) return;
      if (!count.isEnforced || !pool.fields.child('ignoreNodeCountChanges').isOff) return;
      if (platform in OUT_OF_RANGE && nearestAllowedCount(pool) !== count.number) return;
      const { advice, fix } = pool.owner.tool.howToIgnoreChanges(count);
      const isOptional = !NEEDS_COUNT.includes(platform);
      const initial = pool.fields.child('initialNodeCount');
      report({
        at: count,
        severity,
        message: `${count.name} is ${count.number}, but the pool ${consequence}. ${capitalized(advice)}${isOptional ? ', or remove it' : ''}.`,
        related: [pool.get('autoscale')],
        fixes: [
          fix,
          isOptional && removal(count),
          platform === 'gke' &&
            initial.isAbsent && {
              title: `Use ${initial.name} (replaces a deployed ${pool.isInline ? 'cluster' : 'pool'})`,
              edits: [count.rename(initial.key)],
            },
        ],
      });
    }),
  },
];

/** The count, held within the limits. Undefined if there is no count, or the limits are not known to be sound. */
function nearestAllowedCount(pool: Pool): number | undefined {
  const platform = platformOf(pool);
  const count = pool.get('count').number;
  const [min, max] = [pool.get('min').numberOr(0), pool.get('max').number];
  if (count === undefined || min === undefined || max === undefined || min > max) return undefined;
  if (max === 0 && ZERO_IS_NO_MAX.includes(platform)) return undefined;
  // The azurerm provider reads a count of 0 as "start at the minimum".
  if (count === 0 && (platform === 'azurerm-default' || platform === 'azurerm-extra')) return undefined;
  return Math.min(Math.max(count, min), max);
}
