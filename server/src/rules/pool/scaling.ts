import type { Kind } from '../../catalog/resource-type';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';

export interface Bounds {
  readonly min: Field;
  readonly max: Field;
}

/** Node counts, with the cloud's defaults filled in. Undefined is unknown. */
export interface Capacity {
  /** On a pool of fixed size, both limits are its count. */
  readonly min?: number;
  readonly max?: number;
  /** What the pool starts with. */
  readonly count?: number;
  /** The numbers hold for each of the pool's zones, as GKE's do unless they are `total...`. */
  readonly perZone: boolean;
}

const OCEAN_MAX_COUNT = 1000;

export function isOcean(kind: Kind): boolean {
  return kind === 'ocean-cluster' || kind === 'ocean-group';
}

export function isGke(kind: Kind): boolean {
  return kind === 'gke-cluster' || kind === 'gke-pool';
}

/** Undefined if it can't be told. An EKS group has no switch, so it counts if its limits leave room to scale. */
export function isAutoscaled(pool: Pool): boolean | undefined {
  const { kind } = pool;
  if (isOcean(kind) || kind === 'gke-azure-pool') return true;
  if (kind === 'eks-group') {
    const [min, max] = [pool.get('min').number, pool.get('max').number];
    return min === undefined || max === undefined ? undefined : min < max;
  }
  const toggle = pool.get('autoscale');
  if (toggle.isOff || toggle.is('OFF')) return false;
  const isOn = isGke(kind) ? toggle.isSet : toggle.is(true, 'ON', 'ONLY_SCALE_OUT');
  return isOn || undefined;
}

/** GKE's limits for all zones together. */
export function totalBounds(pool: Pool): Bounds {
  const autoscaling = pool.get('autoscale');
  return { min: autoscaling.child('totalMinNodeCount'), max: autoscaling.child('totalMaxNodeCount') };
}

export function capacityOf(pool: Pool): Capacity {
  const { kind } = pool;
  const [min, max, count] = [pool.get('min'), pool.get('max'), pool.get('count')];
  if (isOcean(kind)) return { min: min.numberOr(0), max: max.numberOr(OCEAN_MAX_COUNT), perZone: false };
  if (kind === 'eks-group') return { min: min.number, max: max.number, count: count.number, perZone: false };

  const perZone = isGke(kind);
  const autoscaled = isAutoscaled(pool);
  if (autoscaled === undefined) return { perZone };
  const given = givenCount(pool);
  if (!autoscaled) {
    const fixed = given.numberOr(pool.owner.type.provider === 'azure-native' ? 1 : 0);
    return { min: fixed, max: fixed, count: fixed, perZone };
  }
  if (perZone) {
    const total = totalBounds(pool);
    if (total.max.numberOr(0) !== 0) return { min: total.min.numberOr(0), max: total.max.number, perZone: false };
  }
  const least = min.numberOr(0);
  return { min: least, max: max.number, count: given.isAbsent || given.is(0) ? least : given.number, perZone };
}

function givenCount(pool: Pool): Field {
  const count = pool.get('count');
  return isGke(pool.kind) && (count.isAbsent || count.is(0)) ? pool.fields.child('initialNodeCount') : count;
}
