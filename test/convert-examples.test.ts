import { describe, expect, it } from 'vitest';
import { languageOf } from '../server/src/model/inputs';
import type { ConvertForm } from '../server/src/protocol';
import { RULES } from '../server/src/rules';
import type { Example } from '../server/src/rules/example';
import { converted, FILE_NAMES } from './editing/convert';
import { gofmt } from './editing/gofmt';
import { alarms, findings, fixed, poolFile, type Tree } from './support';
import { assets } from './support/memory';

/** An example that is given as text is about that text, which no other language has. */
const isPulumi = (example: Example | undefined) =>
  typeof example === 'object' && [example].flat().every((document) => 'type' in document);

const verdicts = async (tree: Tree) => (await findings(tree)).map(({ severity, rule }) => `${severity} ${rule}`).sort();

async function inForm(example: Example, providers: Record<string, string> | undefined, form: ConvertForm) {
  const original = poolFile(example, providers);
  const settings = Object.entries(original).slice(1);
  const tree: Tree = { [FILE_NAMES[form]]: await converted(original, form), ...Object.fromEntries(settings) };
  return { original, tree };
}

function expectWellFormed(tree: Tree, form: ConvertForm) {
  const text = tree[FILE_NAMES[form]]!;
  const language = languageOf(FILE_NAMES[form])!;
  if (language === 'yaml') return;
  const parsed = assets.parser(language).parse(text)!;
  const { hasError } = parsed.rootNode;
  parsed.delete();
  expect(hasError, text).toBe(false);
  if (form === 'go') expect(text).toBe(gofmt(text));
}

const CASES = RULES.filter(({ bad, before }) => isPulumi(bad) && !before);

describe.each(['typescript', 'python', 'go', 'yaml'] as const)('in %s', (form) => {
  it.each(CASES)('$id finds the same', async ({ bad, good, providers }) => {
    for (const example of [bad, good].filter(isPulumi)) {
      const { original, tree } = await inForm(example!, providers, form);
      expect(await verdicts(tree), tree[FILE_NAMES[form]]).toEqual(await verdicts(original));
    }
  });

  it.each(CASES)('$id has the same fixes, and they lead to a clean file', async ({ id, bad, providers }) => {
    const { original, tree } = await inForm(bad!, providers, form);
    const fixesOf = async (files: Tree) =>
      (await findings(files)).filter(({ rule }) => rule === id).flatMap(({ fixes }) => fixes);
    const fixes = await fixesOf(tree);
    expect(fixes.length, tree[FILE_NAMES[form]]).toBe((await fixesOf(original)).length);
    for (const { title, after } of fixes) {
      expectWellFormed(after, form);
      const settled = await fixed(after);
      expectWellFormed(settled, form);
      expect(await alarms(settled), `${title}\n${settled[FILE_NAMES[form]]}`).toEqual([]);
    }
  });
});
