import { describe, expect, it } from 'vitest';
import { type Change, edited, NATIVE_CLUSTER } from '../../support/code-edits';

const HEAD = 'import * as pulumi from "@pulumi/pulumi";\nimport * as d from "@pulumi/digitalocean";\n';
const count: Change = { op: 'insert', path: ['nodeCount'], value: 3 };
const size: Change = { op: 'insert', path: ['size'], value: 'c-2' };
const remove: Change = { op: 'remove', path: ['size'] };
const tags = (value: string[]): Change => ({ op: 'replace', path: ['tags'], value });
const ignore: Change = { op: 'ignore-changes', path: ['nodeCount'] };
const pool = (rest: string) => `new d.KubernetesNodePool("a", ${rest})`;

const CASES: [string, string, Change, string | undefined][] = [
  ['adds on one line', 'x = «{ a: 1 }»', count, 'x = { a: 1, nodeCount: 3 }'],
  ['adds to an empty object', 'x = «{}»', count, 'x = { nodeCount: 3 }'],
  ['adds below a comment', 'x = «{\n  // none\n}»', count, 'x = {\n  // none\n  nodeCount: 3,\n}'],
  ['adds with a trailing comma', 'x = «{\n\ta: 1, // é😀\n}»', count, 'x = {\n\ta: 1, // é😀\n\tnodeCount: 3,\n}'],
  ['adds without one', 'x = «{\n  a: 1 // one\n}»', count, 'x = {\n  a: 1, // one\n  nodeCount: 3\n}'],
  ['follows the quotes', "x = «{ a: 'b' }»", size, "x = { a: 'b', size: 'c-2' }"],
  ['follows quoted keys', 'x = «{ "a": 1 }»', count, 'x = { "a": 1, "nodeCount": 3 }'],
  ['fills an undefined value', 'x = «{ size: undefined, a }»', size, 'x = { size: "c-2", a }'],
  ['fills a shorthand property', 'x = «{ size, a }»', size, 'x = { size: "c-2", a }'],
  ['goes after a spread', 'x = «{ size: "a", ...b }»', size, 'x = { ...b, size: "c-2" }'],
  ['unsets what a spread brings', 'x = «{ ...b }»', { ...size, value: null }, 'x = { ...b, size: undefined }'],
  [
    'quotes a label',
    'x = «{ a: "b" }»',
    { op: 'insert', path: ['labels', 'x/y'], value: 'a"\n' },
    'x = { a: "b", "x/y": "a\\"\\n" }',
  ],
  [
    'indents a nested value',
    'x = «{\n  a: 1,\n}»',
    { op: 'insert', path: ['p'], value: { q: { r: 1 } } },
    'x = {\n  a: 1,\n  p: {\n    q: { r: 1 },\n  },\n}',
  ],
  ['appends an item', 'x = «["a"]»', { op: 'insert', path: ['tags', 1], value: 'b' }, 'x = ["a", "b"]'],
  ['replaces a negative number', 'x = { a: «-1» }', { op: 'replace', path: ['nodeCount'], value: 2 }, 'x = { a: 2 }'],
  [
    'keeps the quotes of a string',
    `f("a", «'b'»)`,
    { op: 'replace', path: ['size'], value: "it's" },
    `f("a", 'it\\'s')`,
  ],
  [
    'stays in an enum',
    'x = «d.DropletSlug.DropletS1VCPU1GB»',
    { op: 'replace', path: ['size'], value: 'c-2' },
    'x = d.DropletSlug.DropletC2',
  ],
  [
    'amends a list',
    'x = «[\n  "a", // first\n  "b",\n  "c",\n]»',
    tags(['a', 'd']),
    'x = [\n  "a", // first\n  "d",\n]',
  ],
  ['keeps the comments of a replaced list', 'x = «[\n  a, // first\n]»', tags(['b']), '// first\nx = [\n  "b",\n]'],
  ['removes the first', 'x = { «size»: 1, b }', remove, 'x = { b }'],
  ['removes the last', 'x = { b, «size» }', remove, 'x = { b }'],
  ['removes the only one', 'x = {\n  «size»: 1,\n}', remove, 'x = {}'],
  ['removes a line', 'x = {\n  a,\n  «size»: 1\n}', remove, 'x = {\n  a\n}'],
  ['keeps a comment on a removed line', 'x = {\n  a,\n  «size»: 1, // why\n}', remove, 'x = {\n  a,\n  // why\n}'],
  ['removes an item', 'x = [«"a"», "b"]', { op: 'remove', path: ['tags', 0] }, 'x = ["b"]'],
  ['removes a later write', 'f();\nx.«size» = 1;\ng();', remove, 'f();\ng();'],
  ['leaves the body of an if', 'if (a)\n  x.«size» = 1;\ng();', remove, undefined],
  ['renames a key', 'x = { «sise»: 1 }', { op: 'rename', path: ['size'] }, 'x = { size: 1 }'],
  ['renames a shorthand property', 'x = { «sise» }', { op: 'rename', path: ['size'] }, 'x = { size: sise }'],
  ['never makes a key twice', 'x = { «sise»: 1, size }', { op: 'rename', path: ['size'] }, undefined],
  ['wraps', 'x = { taints: «{ a }» }', { op: 'wrap', path: ['taints'] }, 'x = { taints: [{ a }] }'],
  [
    'unwraps',
    'x = «[\n  {\n    a,\n  },\n]»',
    { op: 'unwrap', path: ['identity'], type: NATIVE_CLUSTER },
    'x = {\n  a,\n}',
  ],
  ['adds options', `«${pool('{\n  a,\n}')}»`, ignore, pool('{\n  a,\n}, { ignoreChanges: ["nodeCount"] }')],
  ['adds to options', `«${pool('a, { parent }')}»`, ignore, pool('a, { parent, ignoreChanges: ["nodeCount"] }')],
  [
    'adds to ignoreChanges',
    `«${pool('a, { ignoreChanges: ["b"] }')}»`,
    ignore,
    pool('a, { ignoreChanges: ["b", "nodeCount"] }'),
  ],
  [
    'merges with other options',
    `«${pool('a, opts')}»`,
    ignore,
    pool('a, pulumi.mergeOptions(opts, { ignoreChanges: ["nodeCount"] })'),
  ],
];

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s', (_, lineBreak) => {
  const file = (body: string) => `${HEAD}${body}\n`.replaceAll('\n', lineBreak);

  it.each(CASES)('%s', (_, before, change, after) => {
    expect(edited('typescript', file(before), change)).toBe(after && file(after));
  });
});
