import type { Severity } from '../../model/finding';
import { listOf } from '../../model/words';
import type { Pool } from '../engine/pool';
import { removal, setting, swapping } from '../fixes';
import { effective, firstOwn, isOwn, nameIn, overriding } from '../ocean/inheritance';
import { eachPool, type Report, type Rule } from '../rule';
import { aksPool, scaledDoksPool } from './examples';
import { type Platform, platformOf, POOL_KINDS } from './platform';
import { type Bounds, isAutoscaled, totalBounds, ZERO_IS_NO_MAX } from './scaling';

const SOURCE = 'https://docs.digitalocean.com/products/kubernetes/how-to/autoscale/';
const SUGGESTED_MAX = 3;

const WITHOUT_MAX: Partial<Record<Platform, Severity>> = {
  'azurerm-default': 'error',
  'azurerm-extra': 'error',
  'azure-native': 'warning',
  doks: 'warning',
  gce: 'error',
  gke: 'warning',
};
const WITHOUT_MIN: Partial<Record<Platform, Severity>> = {
  'azurerm-default': 'error',
  'azure-native': 'info',
  doks: 'info',
};
/** The platforms on which the limits have a switch beside them. */
const WITHOUT_AUTOSCALING: Partial<Record<Platform, Severity>> = {
  'azurerm-default': 'error',
  'azurerm-extra': 'error',
  'azure-native': 'warning',
  doks: 'warning',
};

export const BOUNDS_RULES: readonly Rule[] = [
  {
    id: 'pool/min-exceeds-max',
    severity: 'error',
    summary: 'A minimum is greater than its maximum.',
    why: "Nothing satisfies both, so the pool is refused or never gets a node. This covers node counts in every cloud, GKE's totals, and Ocean's vCPU, memory and GPU filters, also where a group inherits one of the two from its cluster.",
    source: SOURCE,
    bad: scaledDoksPool({ minNodes: 5, maxNodes: 2 }),
    good: scaledDoksPool({ minNodes: 2, maxNodes: 5 }),
    check: eachPool(POOL_KINDS, (pool, report) => {
      for (const { min, max } of boundsInForce(pool)) {
        const [least, most] = [min.number, max.number];
        const at = firstOwn(pool, min, max);
        if (!at || least === undefined || most === undefined || most < 0 || least <= most) continue;
        report({
          at,
          message: `No value fits the limits: ${nameIn(pool, min)} is ${least}, but ${nameIn(pool, max)} is only ${most}. Lower the minimum or raise the maximum.`,
          related: [min, max],
          fixes: [
            isOwn(pool, min) && isOwn(pool, max) && swapping(min, max),
            setting(overriding(pool, max), least),
            setting(overriding(pool, min), most),
          ],
        });
      }
    }),
  },
  {
    id: 'pool/autoscale-needs-bounds',
    severity: 'error',
    summary: 'An autoscaled pool lacks a limit.',
    why: 'A missing maximum counts as 0. It is an error where the pool is then refused: on AKS through azurerm, on Compute Engine, and on DigitalOcean with a minimum above 0. Elsewhere it is a warning. A missing minimum is an error on an AKS default pool, and info on DigitalOcean and azure-native.',
    source: SOURCE,
    bad: scaledDoksPool({ minNodes: 2 }),
    good: scaledDoksPool({ minNodes: 2, maxNodes: 5 }),
    check: eachPool(POOL_KINDS, (pool, report) => {
      if (isAutoscaled(pool) !== true || !pool.owner.isManaged) return;
      const found = missingMax(pool) ?? missingMin(pool);
      if (found) report(found);
    }),
  },
  {
    id: 'pool/bounds-need-autoscale',
    severity: 'error',
    summary: 'A pool has limits, but autoscaling is off.',
    why: 'The azurerm provider refuses such an AKS pool. With azure-native and on DigitalOcean it is a warning: the pool stays at a fixed size.',
    source:
      'https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.80.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go',
    bad: aksPool({ minCount: 1, maxCount: 5 }),
    good: aksPool({ minCount: 1, maxCount: 5, autoScalingEnabled: true }),
    check: eachPool(POOL_KINDS, (pool, report) => {
      const severity = WITHOUT_AUTOSCALING[platformOf(pool)];
      if (!severity || isAutoscaled(pool) !== false) return;
      const bounds = [pool.get('min'), pool.get('max')].filter(({ number = 0 }) => number > 0);
      const [at] = bounds;
      if (!at) return;
      const toggle = pool.get('autoscale');
      const names = listOf(bounds.map(({ name }) => name));
      const on = pool.owner.spell(true);
      report({
        at,
        severity,
        message: `${names} can only be used with autoscaling, but ${toggle.name} is ${toggle.shown}. Set it to ${on}, or remove the limits.`,
        related: [toggle, ...bounds],
        fixes: [setting(toggle, true), removal(...bounds)],
      });
    }),
  },
];

/** The pairs to compare. Limits that are switched off or mixed up are left to the rules about that. */
function boundsInForce(pool: Pool): Bounds[] {
  const platform = platformOf(pool);
  const count = { min: effective(pool, 'min'), max: effective(pool, 'max') };
  if (platform === 'ocean') {
    const filters = ['Vcpu', 'MemoryGib', 'Gpu'].map((measure) => ({
      min: effective(pool, `filters.min${measure}`),
      max: effective(pool, `filters.max${measure}`),
    }));
    return [count, ...filters];
  }
  if (platform === 'gke') {
    const total = totalBounds(pool);
    const isUnused = ({ max }: Bounds): boolean => max.numberOr(0) === 0;
    return isUnused(count) && isUnused(total) ? [count, total] : [count, total].filter((pair) => !isUnused(pair));
  }
  if (platform in WITHOUT_AUTOSCALING && isAutoscaled(pool) !== true) return [];
  return ZERO_IS_NO_MAX.includes(platform) && count.max.is(0) ? [] : [count];
}

function missingMax(pool: Pool): Report | undefined {
  const platform = platformOf(pool);
  const usual = WITHOUT_MAX[platform];
  const count = { min: pool.get('min'), max: pool.get('max') };
  const total = platform === 'gke' ? totalBounds(pool) : undefined;
  const isMissing = count.max.isAbsent || (count.max.is(0) && ZERO_IS_NO_MAX.includes(platform));
  if (!usual || !isMissing || (total && !total.max.isAbsent)) return undefined;

  const { min, max } = total?.min.isSet ? total : count;
  const toggle = pool.get('autoscale');
  const least = min.numberOr(0);
  const start = pool.get('count').number ?? 0;
  const wanted = Math.max(least ?? 0, start, SUGGESTED_MAX);
  return {
    at: max.isAbsent ? toggle : max,
    severity: platform === 'doks' && (least ?? 0) > 0 ? 'error' : usual,
    message: `Autoscaling is on, but ${max.name} is ${max.shown}, which leaves no room for a node. Set it to the most nodes that the pool may have.`,
    related: [toggle, min],
    fixes: [least !== undefined && setting(max, wanted)],
  };
}

function missingMin(pool: Pool): Report | undefined {
  const severity = WITHOUT_MIN[platformOf(pool)];
  const [min, max] = [pool.get('min'), pool.get('max')];
  if (!severity || !min.isAbsent || !max.number) return undefined;
  const consequence = severity === 'error' ? 'The default pool needs' : 'To keep a node running, give it';
  return {
    at: pool.get('autoscale'),
    severity,
    message: `Autoscaling is on, but ${min.name} is not set. ${consequence} a minimum of 1 or more.`,
    related: [max],
    fixes: [setting(min, 1)],
  };
}
