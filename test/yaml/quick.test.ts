import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFully } from '../../server/src/languages/yaml/parse';
import { parseQuickly } from '../../server/src/languages/yaml/quick';

const SAMPLES = [
  'a: 1 # why\nb:\n  c: "d\\n"\n  e: [1, \'f\', { g: h }]\n\n# note\ni:\n- j: &k l m\n  n: *k\n- - o\n  - -1\n-\n  p:\nq: &r\n  s: a=b:c\n',
  '- a:\r\n    - b\r\n  c: {}\r\n-\r\n- http://d#e',
  '{\n\t"a": [1, {"b":null}],\n\t"c": "d"\n}\n',
];
const PIECES = [...' \n\t\r:-#"\'\\[]{},&*!|>?%@aé\u00a0', ': ', '- ', '\n  ', ' #', '&k ', '*k', '---', ''];

test.each(SAMPLES)('the quick parser takes %j', (text) => expect(parseQuickly(text, 0)).toBeDefined());

test('whatever the quick parser takes, the full one reads the same', () => {
  const change = fc.tuple(fc.nat(200), fc.nat(3), fc.constantFrom(...PIECES));
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), fc.array(change, { maxLength: 4 }), (sample, changes) => {
      const text = changes.reduce(
        (done, [at, cut, piece]) => done.slice(0, at % sample.length) + piece + done.slice((at % sample.length) + cut),
        sample,
      );
      const quick = parseQuickly(text, 7);
      if (quick) expect({ ...quick, errors: [] }, JSON.stringify(text)).toEqual(parseFully(text, 7));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
