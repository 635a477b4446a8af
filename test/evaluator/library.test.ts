import { expect, it } from 'vitest';
import * as strings from '../../server/src/evaluator/library/text';
import { evaluated, typescript } from '../support/evaluation';

it('the operations on text need only a budget', () => {
  const budget = { spend: () => {}, allowsText: (length: number) => length <= 10 };
  expect(strings.replace(['a-b', '-', '_'], budget)).toBe('a_b');
  expect(strings.repeat(['ab', 5], budget)).toBe('ababababab');
  expect(strings.repeat(['ab', 6], budget)).toBeUndefined();
  expect(strings.lower([1], budget)).toBeUndefined();
});

it.each(['parts.join("-")', 'parts.slice(outside)', 'parts.includes("b")', 'structuredClone(parts)[1]'])(
  'what is computed from a list with a secret is a secret: %s',
  async (name) => {
    const body = `const parts = ["a", pulumi.secret("word")];\nnew Pool("a", { name: ${name} });`;
    const { args } = await evaluated({ 'index.ts': typescript(body) });
    expect(Object.values(args[0]!)).toEqual(['***']);
  },
);
