import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contradictions, predicted, Tally } from '../support/properties/agreement';
import { IDIOMS, idiomTree } from '../support/properties/idioms';
import { runUnderMocks } from '../support/properties/mocks';
import { programBodies, surroundingsOf, treeOf } from '../support/properties/programs';
import { runs } from '../support/runs';

describe.each(['dev', 'prod'])("in stack %s, the preview has just what Pulumi's runtime registers", (stack) => {
  it.each(Object.entries(IDIOMS))('%s', async (_, idiom) => {
    const tree = idiomTree(idiom);
    const resources = await predicted(tree, stack);
    const registered = await runUnderMocks(tree, { stack });
    expect(resources).toHaveLength(registered.length);
    expect(registered).not.toEqual([]);
    expect(contradictions(resources, registered)).toEqual([]);
    const tally = new Tally();
    tally.add(resources);
    expect(tally.unknown).toBe(0);
  });
});

it.each([
  { inputs: 'known', opaque: false, worlds: 1, floor: 0.95 },
  { inputs: 'unknown', opaque: true, worlds: 4, floor: 0.85 },
])('no run of a generated program with $inputs inputs contradicts the preview', async ({ opaque, worlds, floor }) => {
  const tally = new Tally();
  const choices = fc.noShrink(fc.noBias(fc.array(fc.nat(11), { minLength: 16, maxLength: 16 })));
  const everyWorld = fc.array(choices, { minLength: worlds, maxLength: worlds });
  const property = fc.asyncProperty(programBodies({ opaque }), everyWorld, async (body, all) => {
    const tree = treeOf(body);
    const resources = await predicted(tree, 'dev');
    tally.add(resources);
    for (const world of all) {
      const registered = await runUnderMocks(tree, surroundingsOf(world));
      expect(contradictions(resources, registered).join('\n'), body).toBe('');
    }
  });
  await fc.assert(property, runs(300));
  expect(tally.shareKnown).toBeGreaterThan(floor);
});
