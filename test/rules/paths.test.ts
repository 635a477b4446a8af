import { expect, it, onTestFinished, vi } from 'vitest';
import { Catalog } from '../../server/src/catalog/catalog';
import type { Shape } from '../../server/src/catalog/shape';
import { CHECKED_TYPES } from '../../server/src/catalog/types';
import { RULES } from '../../server/src/rules';
import { Field } from '../../server/src/rules/engine/field';
import { findings, poolFile } from '../support';
import { assets } from '../support/memory';

/** `parent.child` for each field of a shape. The parent of a pool's own fields may be anything. */
function fieldsIn(shape: Shape | undefined, parent = 'args'): string[] {
  return Object.entries((shape?.items ?? shape)?.properties ?? {}).flatMap(([key, child]) => [
    `${parent}.${key}`,
    `pool.${key}`,
    ...fieldsIn(child, key),
  ]);
}

// A mistyped path reads as an absent field, so its rule would always fire, or never.
it('reads only fields that some schema has', async () => {
  const catalog = Catalog.of(assets);
  const known = new Set(CHECKED_TYPES.flatMap((type) => fieldsIn(catalog.schema(type).args)));
  const missing = new Set<string>();
  let asked = 0;
  let running: { id: string; known: Set<string> } | undefined;

  const child = Field.prototype.child;
  const spy = vi.spyOn(Field.prototype, 'child').mockImplementation(function (this: Field, step) {
    const field = child.call(this, step);
    if (!running || this.root !== 'args' || typeof step !== 'string' || !this.shape?.properties) return field;
    asked++;
    const isPool =
      this.path.length === 0 || this.owner.pools.some(({ fields }) => fields.path.join() === this.path.join());
    const name = `${isPool ? 'pool' : this.key}.${step}`;
    if (!field.shape && !running.known.has(name) && !(isPool && known.has(name))) missing.add(`${running.id}: ${name}`);
    return field;
  });
  onTestFinished(() => spy.mockRestore());

  for (const { id, check, bad, good, providers } of RULES) {
    if (!check) continue;
    const types = CHECKED_TYPES.filter(({ kind }) => check.kinds.includes(kind));
    const own = { id, known: new Set(types.flatMap((type) => fieldsIn(catalog.schema(type).args))) };
    const run = check.run;
    const watched = vi.spyOn(check, 'run').mockImplementation((...args) => {
      running = own;
      run(...args);
      running = undefined;
    });
    for (const example of [bad!, good!]) await findings(poolFile(example, providers));
    watched.mockRestore();
    spy.mockClear();
  }
  expect([...missing]).toEqual([]);
  expect(asked).toBeGreaterThan(1000);
});
