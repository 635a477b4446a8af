import type { Machine } from '../catalog/machines';
import { figure } from '../model/words';
import { sizesPassingFilters } from '../rules/azure-nodes/sizes';
import type { Field } from '../rules/engine/field';
import type { Pool } from '../rules/engine/pool';
import { effective } from '../rules/ocean/inheritance';
import { isOcean } from '../rules/azure-nodes/settings';
import { capacityOf as nodeCounts } from '../rules/pool/scaling';

/** At the pool's smallest and at its largest. */
export type Extent = readonly [min: number, max: number];

/** A measure that can't be worked out is absent. */
export interface Capacity {
  readonly nodes?: Extent;
  readonly vcpus?: Extent;
  readonly memoryGib?: Extent;
  readonly pods?: Extent;
  /** The figures are for each zone, because the number of zones is not known. */
  readonly perZone: boolean;
}

export function capacityOf(pool: Pool): Capacity {
  const counts = nodeCounts(pool);
  const inherited = (concept: 'min' | 'max'): number | undefined => effective(pool, concept).number;
  const [min, max] = isOcean(pool)
    ? [inherited('min') ?? counts.min, inherited('max') ?? counts.max]
    : [counts.min, counts.max];
  const zones = counts.perZone ? zoneCount(pool) : 1;
  const perZone = zones === undefined;
  if (min === undefined || max === undefined || min > max || isRemoved(pool)) return { perZone };

  const nodes: Extent = [min * (zones ?? 1), max * (zones ?? 1)];
  const machines = machinesOf(pool);
  const total = (measure: (machine: Machine) => number | undefined): Extent | undefined => {
    const each = machines.map(measure);
    if (each.length === 0 || !each.every((one) => one !== undefined)) return undefined;
    return [nodes[0] * Math.min(...each), nodes[1] * Math.max(...each)];
  };
  const maxPods = numberOrDefault(effective(pool, 'maxPods'));
  return {
    nodes,
    vcpus: total(({ usableVcpus, vcpus }) => usableVcpus ?? vcpus),
    memoryGib: total(({ memoryGib }) => memoryGib),
    pods: maxPods === undefined ? total((machine) => machine.maxPods) : [nodes[0] * maxPods, nodes[1] * maxPods],
    perZone,
  };
}

/** `2-10 nodes · 8-40 vCPUs · 32-160 GiB`. Undefined if even the number of nodes is unknown. */
export function describeCapacity({ nodes, vcpus, memoryGib, perZone }: Capacity): string | undefined {
  if (!nodes) return undefined;
  const part = (extent: Extent | undefined, one: string, many: string): string[] => {
    const figures = [...new Set(extent)].map(figure);
    return extent ? [`${figures.join('-')} ${figures.join() === '1' ? one : many}`] : [];
  };
  const parts = [...part(nodes, 'node', 'nodes'), ...part(vcpus, 'vCPU', 'vCPUs'), ...part(memoryGib, 'GiB', 'GiB')];
  return parts.join(' · ') + (perZone ? ' per zone' : '');
}

/** The pools' capacity together. */
export function totalCapacity(pools: readonly Pool[]): Capacity {
  const each = pools.filter((pool) => !isRemoved(pool)).map(capacityOf);
  const sum = (measure: Exclude<keyof Capacity, 'perZone'>): Extent | undefined => {
    const extents = each.map((capacity) => capacity[measure]);
    if (extents.length === 0 || !extents.every((extent) => extent !== undefined)) return undefined;
    return extents.reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
  };
  return {
    nodes: sum('nodes'),
    vcpus: sum('vcpus'),
    memoryGib: sum('memoryGib'),
    pods: sum('pods'),
    perZone: each.some(({ perZone }) => perZone),
  };
}

/** Every size that the pool may run. Empty if any is unknown. */
function machinesOf(pool: Pool): readonly Machine[] {
  if (pool.kind === 'gce-group') {
    const nodeType = pool.fields.child('nodeTemplate').target?.args.child('nodeType');
    return [nodeType && pool.machine(nodeType)].filter((machine) => machine !== undefined);
  }
  const size = effective(pool, 'size');
  if (isOcean(pool) && !size.isFilled) {
    // A size with constrained cores passes on its nominal count, and would make the floor look lower than the filter.
    return sizesPassingFilters(pool)?.filter(({ usableVcpus }) => usableVcpus === undefined) ?? [];
  }
  const table = (size.shape?.items ?? size.shape)?.machine;
  const names = [size.isAbsent ? size.shape?.default : size.json].flat();
  const machines = names.map(
    (name) => table && typeof name === 'string' && pool.owner.catalog.machines(table).find(name),
  );
  return machines.every((machine) => typeof machine === 'object') ? machines : [];
}

/** A GKE cluster's default pool doesn't outlive its creation if it is removed, or if other pools are listed. */
function isRemoved({ kind, isInline, fields }: Pool): boolean {
  return (
    kind === 'gke-cluster' &&
    !isInline &&
    (['removeDefaultNodePool', 'enableAutopilot'].some((key) => fields.child(key).isTrue) ||
      fields.child('nodePools').isSet)
  );
}

function zoneCount(pool: Pool): number | undefined {
  const zones = pool.get('zones').orElse(pool.cluster?.args.child('nodeLocations') ?? pool.owner.nothing);
  if (!zones.isEmpty) return zones.length;
  return /-[a-z]$/.test(pool.owner.args.child('location').string ?? '') ? 1 : undefined;
}

function numberOrDefault(field: Field): number | undefined {
  const fallback = field.shape?.default;
  return typeof fallback === 'number' ? field.numberOr(fallback) : field.number;
}
