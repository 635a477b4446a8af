import type { Machine } from '../catalog/machines';
import { figure } from '../model/words';
import type { Pool } from '../rules/engine/pool';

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
  const { min, max, zones = 1 } = pool.nodeCounts;
  const perZone = zones === 'unknown';
  if (min === undefined || max === undefined || min > max || pool.platform.scaling.isRemoved(pool)) return { perZone };

  const nodes: Extent = perZone ? [min, max] : [min * zones, max * zones];
  const machines = pool.platform.sizes.candidates(pool);
  const total = (measure: (machine: Machine) => number | undefined): Extent | undefined => {
    const each = machines.map(measure);
    if (each.length === 0 || !each.every((one) => one !== undefined)) return undefined;
    return [nodes[0] * Math.min(...each), nodes[1] * Math.max(...each)];
  };
  const maxPods = pool.effective('maxPods').numberOrDefault;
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
  const each = pools.filter((pool) => !pool.platform.scaling.isRemoved(pool)).map(capacityOf);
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
