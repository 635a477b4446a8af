import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineStart } from '../../server/src/model/text';
import { position, type ValueOf } from '../support/properties/damage';
import { leaksIn, outputsOf } from '../support/properties/outputs';
import { PLANTINGS } from '../support/properties/plantings';
import { runs } from '../support/runs';
import { SECRET } from '../support/properties/samples';

const CURSORS = /(?<=hun)ter|(?<=\W)word|sku_?tier|secret/gi;
const BEFORE = 70;
const AFTER = 20;

const splice = (text: string, at: number, length: number, inserted = '') =>
  text.slice(0, at) + inserted + text.slice(at + length);

/** One slip of the hand. Larger damage can take away all that marks a secret, which is then plain text like any other. */
const SLIPS: Record<string, (text: string, at: number, typed: string) => string> = {
  'drop a character': (text, at) => splice(text, at, 1),
  'type a character': (text, at, typed) => splice(text, at, 0, typed),
  'type over a character': (text, at, typed) => splice(text, at, 1, typed),
  'swap two characters': (text, at) => splice(text, at, 2, text.charAt(at + 1) + text.charAt(at)),
  'indent a line': (text, at) => splice(text, lineStart(text, at), 0, '  '),
  'outdent a line': (text, at) =>
    text.slice(0, lineStart(text, at)) + text.slice(lineStart(text, at)).replace(/^ {1,2}/, ''),
  'join two lines': (text, at) => text.slice(0, at) + text.slice(at).replace(/\n\s*/, ' '),
  'spell the keys as another language does': (text) =>
    text.replace(
      /(service|client|admin)(_?)(principal|secret|password)\b/gi,
      (_, first, mark, second) => `${first}${mark ? '' : '_'}${second}`,
    ),
};

const slip = fc.record({
  kind: fc.constantFrom(...Object.keys(SLIPS)),
  at: position,
  typed: fc.constantFrom(...'xs \t\n:,"\'{}[]()-#=*&|“'),
});

function slipped(text: string, { kind, at, typed }: ValueOf<typeof slip>) {
  const start = Math.max(0, text.indexOf(SECRET) - BEFORE);
  const end = Math.min(text.length, text.indexOf(SECRET) + SECRET.length + AFTER);
  const offset = start + (at % (end - start));
  // Two slips leave a valid file with no mark: `se*ret(x)` is a product, and `secret: true` can become a config key.
  const isInWord = /^[a-z]{2,3}$/i.test(text.slice(offset - 1, offset + 2));
  const isFlag = text.startsWith('    secret: true', lineStart(text, offset));
  return SLIPS[isFlag && kind === 'outdent a line' ? 'indent a line' : kind]!(text, offset, isInWord ? 'x' : typed);
}

it.each(Object.entries(PLANTINGS))('no output shows a secret in %s', async (_, trees) => {
  for (const tree of trees) {
    const outputs = await outputsOf(tree, CURSORS);
    expect(leaksIn(outputs, SECRET)).toEqual([]);
    expect(outputs.text).toContain('aks/dns-prefix');
    expect(outputs.preview).toContain('-shop');
  }
});

it.each(Object.entries(PLANTINGS))('nor after a slip beside it, in %s', async (_, trees) => {
  const seen = { all: 0, withSecret: 0, previewed: 0 };
  const property = fc.asyncProperty(position, slip, fc.boolean(), async (index, one, isBase) => {
    const whole = trees[index % trees.length]!;
    const [name, text] = Object.entries(whole).at(-1)!;
    const damaged = { ...whole, [name]: slipped(text, one) };
    const outputs = await (isBase ? outputsOf(whole, CURSORS, damaged) : outputsOf(damaged, CURSORS, whole));
    expect(leaksIn(outputs, SECRET), damaged[name]).toEqual([]);
    seen.all++;
    if (damaged[name]!.includes(SECRET)) seen.withSecret++;
    if (!isBase && outputs.preview.includes('-shop')) seen.previewed++;
  });
  await fc.assert(property, runs(25));
  expect(seen.withSecret).toBeGreaterThan(seen.all / 2);
  expect(seen.previewed).toBeGreaterThan(seen.all / 10);
});
