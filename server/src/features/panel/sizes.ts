import type { PlottedSize, SizePlot, SizePoint } from '../../protocol-panel';
import { isOcean } from '../../rules/azure-nodes/settings';
import { sizesPassingFilters, whyUnfit } from '../../rules/azure-nodes/sizes';
import type { Subject } from '../../rules/engine/subject';
import { effective } from '../../rules/ocean/inheritance';

/** The sizes that Ocean may choose from. */
export function sizePlot({ pools: [pool], catalog }: Subject): SizePlot | undefined {
  if (!pool || !isOcean(pool)) return undefined;
  const table = catalog.machines('azure');
  const passing = sizesPassingFilters(pool);
  if (!passing) return { total: table.all.length };
  const preferred = new Set(effective(pool, 'size').items.map(({ string }) => table.find(string)));
  const points = new Map<string, SizePoint & { sizes: PlottedSize[] }>();
  for (const machine of passing) {
    const { name, memoryGib, vcpus } = machine;
    if (!vcpus || !memoryGib) continue;
    const point = points.get(`${vcpus} ${memoryGib}`) ?? { vcpus, memoryGib, sizes: [] };
    point.sizes.push({ name, isPreferred: preferred.has(machine), unfit: whyUnfit(pool, machine) });
    points.set(`${vcpus} ${memoryGib}`, point);
  }
  return {
    total: table.all.length,
    points: [...points.values()].sort((a, b) => a.vcpus - b.vcpus || a.memoryGib - b.memoryGib),
  };
}
