import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { effective } from '../ocean/inheritance';
import { type Platform, platformOf } from './platform';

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

/** The platforms that read a maximum of 0 as none. */
export const ZERO_IS_NO_MAX: readonly Platform[] = ['azurerm-default', 'azurerm-extra', 'azure-native'];

const OCEAN_MAX_COUNT = 1000;

/** Undefined if it can't be told. An EKS group has no switch, so it counts if its limits leave room to scale. */
export function isAutoscaled(pool: Pool): boolean | undefined {
  const platform = platformOf(pool);
  if (platform === 'ocean' || platform === 'gke-azure') return true;
  if (platform === 'eks') {
    const [min, max] = [pool.get('min').number, pool.get('max').number];
    return min === undefined || max === undefined ? undefined : min < max;
  }
  const toggle = pool.get('autoscale');
  if (toggle.isOff || toggle.is('OFF')) return false;
  // On GKE the block itself is the switch.
  const isOn = platform === 'gke' ? toggle.isFilled || toggle.length === 0 : toggle.is(true, 'ON', 'ONLY_SCALE_OUT');
  return isOn || undefined;
}

/** GKE's limits for all zones together. */
export function totalBounds(pool: Pool): Bounds {
  const autoscaling = pool.get('autoscale');
  return { min: autoscaling.child('totalMinNodeCount'), max: autoscaling.child('totalMaxNodeCount') };
}

export function capacityOf(pool: Pool): Capacity {
  const platform = platformOf(pool);
  const [min, max, count] = [effective(pool, 'min'), effective(pool, 'max'), pool.get('count')];
  if (platform === 'ocean') return { min: min.numberOr(0), max: max.numberOr(OCEAN_MAX_COUNT), perZone: false };
  if (platform === 'eks') return { min: min.number, max: max.number, count: count.number, perZone: false };

  const perZone = platform === 'gke';
  const autoscaled = isAutoscaled(pool);
  if (autoscaled === undefined) return { perZone };
  const given = givenCount(pool);
  if (!autoscaled) {
    const fixed = given.numberOr(platform === 'azure-native' ? 1 : 0);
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
  return platformOf(pool) === 'gke' && count.numberOr(0) === 0 ? pool.fields.child('initialNodeCount') : count;
}
