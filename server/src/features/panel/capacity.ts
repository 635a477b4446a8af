import type { PoolCapacity } from '../../protocol-panel';
import type { Pool } from '../../rules/engine/pool';
import type { Subject } from '../../rules/engine/subject';
import { capacityOf } from '../capacity';

/** The pools whose number of nodes is known. */
export function poolCapacities({ pools }: Subject): PoolCapacity[] {
  return pools.flatMap((pool) => {
    const { nodes, vcpus, memoryGib, pods, perZone } = capacityOf(pool);
    if (!nodes) return [];
    const measures = [
      { label: 'Nodes', extent: nodes },
      { label: 'vCPUs', extent: vcpus },
      { label: 'Memory, GiB', extent: memoryGib },
      { label: 'Pods', extent: pods },
    ];
    return { name: pool.isInline ? nameOf(pool) : undefined, perZone, measures };
  });
}

function nameOf(pool: Pool): string {
  const name = pool.get('name');
  return name.string ? name.shown : pool.fields.name;
}
