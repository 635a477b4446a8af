import type { PlottedSize, SizePlot, SizePoint } from '../../protocol-panel';
import type { Subject } from '../../rules/engine/subject';

/** The sizes that a pool's filters let it choose from. */
export function sizePlot({ pools: [pool] }: Subject): SizePlot | undefined {
  const filtering = pool?.platform.sizes.filtering(pool);
  if (!pool || !filtering) return undefined;
  const { table } = filtering;
  const passing = filtering.passing();
  if (!passing) return { total: table.all.length };
  const preferred = new Set(pool.effective('size').items.map(({ string }) => table.find(string)));
  const points = new Map<string, SizePoint & { sizes: PlottedSize[] }>();
  for (const machine of passing) {
    const { name, memoryGib, vcpus } = machine;
    if (!vcpus || !memoryGib) continue;
    const point = points.get(`${vcpus} ${memoryGib}`) ?? { vcpus, memoryGib, sizes: [] };
    point.sizes.push({ name, isPreferred: preferred.has(machine), unfit: pool.platform.sizes.whyUnfit(pool, machine) });
    points.set(`${vcpus} ${memoryGib}`, point);
  }
  return {
    total: table.all.length,
    points: [...points.values()].sort((a, b) => a.vcpus - b.vcpus || a.memoryGib - b.memoryGib),
  };
}
