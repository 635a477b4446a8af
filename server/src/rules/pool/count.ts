import { POOL_KINDS } from '../../catalog/types';
import { capitalized } from '../../model/words';
import type { Harm } from '../engine/platform';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { removal, setting } from '../fixes';
import { eachPool, type Rule } from '../rule';
import { eksGroup, scaledDoksPool } from './examples';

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
      const breach = breachOf(pool);
      if (typeof breach !== 'object') return;
      const { side, limit, harm } = breach;
      const count = pool.get('count');
      const nearest = limit.number ?? 0;
      report({
        at: count,
        severity: harm.severity,
        message: `${count.name} is ${count.shown}, ${side} the ${limit.name} of ${nearest}, so ${harm.text}. Use a count within the limits.`,
        related: [limit],
        fixes: [setting(count, nearest), !pool.platform.scaling.needsCount && removal(count)],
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
      const { scaling } = pool.platform;
      const count = pool.get('count');
      if (count.number === undefined || pool.isAutoscaled !== true || !count.isEnforced) return;
      const harm = scaling.countWhenAutoscaled(pool);
      if (harm === 'allowed' || breachOf(pool) !== 'none') return;
      const { advice, fix } = pool.owner.tool.howToIgnoreChanges(count);
      const isOptional = !scaling.needsCount;
      const { severity, text, initialCount: initial } = harm;
      report({
        at: count,
        severity,
        message: `${count.name} is ${count.number}, but the pool ${text}. ${capitalized(advice)}${isOptional ? ', or remove it' : ''}.`,
        related: [pool.get('autoscale')],
        fixes: [
          fix,
          isOptional && removal(count),
          initial?.isAbsent === true && {
            title: `Use ${initial.name} (replaces a deployed ${pool.isInline ? 'cluster' : 'pool'})`,
            edits: [count.rename(initial.key)],
          },
        ],
      });
    }),
  },
];

/** The limit that the count is on the wrong side of, if that matters here. `unknown` if the limits may not be sound. */
function breachOf(pool: Pool): { side: 'below' | 'above'; limit: Field; harm: Harm } | 'none' | 'unknown' {
  const { scaling } = pool.platform;
  const count = pool.get('count').number;
  const min = pool.get('min').numberOr(0);
  const max = pool.get('max').number;
  const side = count !== undefined && min !== undefined && count < min ? 'below' : 'above';
  const harm = scaling.countOutOfRange(pool, side);
  if (harm === 'allowed') return 'none';
  if (count === undefined || min === undefined || max === undefined) return 'unknown';
  if (min > max || (max === 0 && scaling.zeroIsNoMax)) return 'unknown';
  return min <= count && count <= max ? 'none' : { side, limit: pool.get(side === 'below' ? 'min' : 'max'), harm };
}
