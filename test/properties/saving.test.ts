import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findings, fixed, type Tree } from '../support';
import { position } from '../support/properties/damage';
import { runs } from '../support/runs';
import { SAMPLES } from '../support/properties/samples';

type Habit = (text: string, name: string) => string;

const withCrlf: Habit = (text) => text.replaceAll('\n', '\r\n');

const HABITS: Record<string, Habit> = {
  CRLF: withCrlf,
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'blank lines': (text) => text.replaceAll('\n', '\n\n'),
  'emoji before the finding': (text, name) =>
    name.endsWith('.json') ? text : `${/\.(py|yaml)$/.test(name) ? '#' : '//'} 😀 é 日本語\n${text}`,
};

const saved = (tree: Tree, habit: Habit) =>
  Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, habit(text, name)]));

const summary = async (tree: Tree) =>
  (await findings(tree)).map(({ rule, message, text, fixes }) => ({
    rule,
    message,
    text: text.replace(/\s/g, ''),
    fixes: fixes.map(({ title }) => title),
  }));

it.each(Object.entries(SAMPLES))('%s give the same findings and fixes however they are saved', async (_, samples) => {
  const property = fc.asyncProperty(position, async (index) => {
    const tree = await samples[index % samples.length]!();
    const clean = await summary(tree);
    for (const [name, habit] of Object.entries(HABITS)) expect(await summary(saved(tree, habit)), name).toEqual(clean);
    expect(await fixed(saved(tree, withCrlf))).toEqual(saved(await fixed(tree), withCrlf));
  });
  await fc.assert(property, runs(6));
});
