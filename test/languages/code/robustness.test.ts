import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runs } from '../../support/runs';
import { poolFile } from '../../support';
import { assets } from '../../support/memory';
import { converted } from '../../support/convert';
import { type Change, cursorIn, edited } from '../../support/code-edits';

const POOL = poolFile({
  type: 'digitalocean:KubernetesNodePool',
  name: 'é😀',
  properties: {
    clusterId: '${id}',
    size: 'c-2',
    tags: ['a', 'b'],
    labels: { a: 'b' },
    taints: [{ key: 'k', effect: 'e' }],
  },
  options: { protect: true },
});

const CHANGES: Change[] = [
  { op: 'replace', path: ['size'], value: 'x' },
  { op: 'replace', path: ['tags'], value: ['b', 'c', 'd'] },
  { op: 'insert', path: ['nodeCount'], value: 1 },
  { op: 'insert', path: ['tags', 0], value: 'x' },
  { op: 'remove', path: ['size'] },
  { op: 'rename', path: ['name'] },
  { op: 'wrap', path: ['taints'] },
  { op: 'unwrap', path: ['labels'] },
  { op: 'ignore-changes', path: ['size'] },
];

describe.each(['typescript', 'python', 'go'] as const)('in %s', (language) => {
  function parses(text: string) {
    const tree = assets.parser(language).parse(text)!;
    const { hasError } = tree.rootNode;
    tree.delete();
    return !hasError;
  }

  it('no edit at any span breaks the file', async () => {
    const text = await converted(POOL, language);
    const start = fc.nat(text.length - 1);
    let written = 0;
    const property = fc.property(start, fc.nat(80), fc.constantFrom(...CHANGES), (from, length, change) => {
      const marked = `${text.slice(0, from)}«${text.slice(from, from + length)}»${text.slice(from + length)}`;
      const after = edited(language, marked, change);
      if (after !== undefined && after !== text) written++;
      expect(parses(after ?? text), after).toBe(true);
    });
    fc.assert(property, runs(1500));
    expect(written).toBeGreaterThan(30);
  });

  it('the cursor stays on its line, however much of that is typed', async () => {
    const text = await converted(POOL, language);
    let found = 0;
    for (let offset = 0; offset < text.length; offset++) {
      const cursor = cursorIn(language, `${text.slice(0, offset)}‸${text.slice(text.indexOf('\n', offset))}`);
      const { start = offset, end = offset } = cursor?.replace ?? {};
      if (cursor) found++;
      expect(end).toBe(offset);
      expect(text.slice(start, end)).not.toContain('\n');
      if (cursor?.place === 'key') expect(cursor.write({ key: 'size', value: 'c-2' }).snippet).toContain('c-2');
    }
    expect(found).toBeGreaterThan(text.length / 10);
  });
});
