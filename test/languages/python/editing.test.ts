import { describe, expect, it } from 'vitest';
import { type Change, edited } from '../../support/code-edits';

const HEAD = 'import pulumi\nimport pulumi_digitalocean as d\n';
const scale: Change = { op: 'insert', path: ['autoScale'], value: true };
const taints: Change = { op: 'insert', path: ['taints'], value: [{ key: 'a' }] };
const remove: Change = { op: 'remove', path: ['size'] };
const ignore: Change = { op: 'ignore-changes', path: ['nodeCount'] };
const IGNORE = 'pulumi.ResourceOptions(ignore_changes=["nodeCount"])';
const pool = (rest: string) => `d.KubernetesNodePool("a"${rest})`;

const CASES: [string, string, Change, string | undefined][] = [
  ['adds a keyword', `«${pool('')}»`, scale, pool(', auto_scale=True')],
  ['adds before a closing bracket', `«${pool(',\n    size=s')}»`, scale, pool(',\n    size=s,\n    auto_scale=True')],
  [
    'adds before opts',
    `«${pool(',\n  size=s,  # why\n  opts=o,\n')}»`,
    scale,
    pool(',\n  size=s,  # why\n  auto_scale=True,\n  opts=o,\n'),
  ],
  ['fills None', `«${pool(', auto_scale=None')}»`, scale, pool(', auto_scale=True')],
  ['adds to a snake_case dict', "x = «{'node_count': 1}»", scale, "x = {'node_count': 1, 'auto_scale': True}"],
  ['adds to a camelCase dict', 'x = «{"nodeCount": 1}»', scale, 'x = {"nodeCount": 1, "autoScale": True}'],
  ['adds to dict()', 'x = «dict(size="a")»', scale, 'x = dict(size="a", auto_scale=True)'],
  [
    'leaves a label as it is',
    'x = «{}»',
    { op: 'insert', path: ['labels', 'myKey'], value: 'a' },
    'x = {"myKey": "a"}',
  ],
  ['writes dicts', `«${pool('')}»`, taints, pool(', taints=[{"key": "a"}]')],
  [
    'writes classes where they are used',
    'x = «d.KubernetesNodePoolArgs(size=s)»',
    taints,
    'x = d.KubernetesNodePoolArgs(size=s, taints=[d.KubernetesNodePoolTaintArgs(key="a")])',
  ],
  ['leaves a class of the program alone', 'x = «Pool(size=s)»', scale, undefined],
  [
    'adds beside ** that lacks the key',
    `b = {"size": s}\n«${pool(', **b')}»`,
    scale,
    `b = {"size": s}\n${pool(', **b, auto_scale=True')}`,
  ],
  [
    'never repeats a keyword that ** brings',
    `b = {"auto_scale": False}\n«${pool(', **b')}»`,
    scale,
    `b = {"auto_scale": False}\n${pool(', **{**b, "auto_scale": True}')}`,
  ],
  ['gives up between two unknown dicts', `«${pool(', **b, **c')}»`, scale, undefined],
  ['replaces a string', "x = «'a'»", { op: 'replace', path: ['size'], value: 'b' }, "x = 'b'"],
  ['removes the last line', pool(',\n    a=1,\n    «size»=2'), remove, pool(',\n    a=1')],
  ['keeps a comment before it', pool(',\n    a=1,  # why\n    «size»=2'), remove, pool(',\n    a=1,  # why\n    ')],
  ['keeps a tuple a tuple', 'x = ("a", «"b"»)', { op: 'remove', path: ['tags', 1] }, 'x = ("a",)'],
  ['does so from the front', 'x = («"a"», "b")', { op: 'remove', path: ['tags', 0] }, 'x = ("b",)'],
  ['never empties a block', 'if a:\n    x[«"size"»] = 1', remove, undefined],
  ['renames a keyword', pool(', «nodecount»=1'), { op: 'rename', path: ['nodeCount'] }, pool(', node_count=1')],
  ['renames a dict key', "x = {«'nodecount'»: 1}", { op: 'rename', path: ['nodeCount'] }, "x = {'node_count': 1}"],
  ['adds options', `«${pool(', size=s')}»`, ignore, pool(`, size=s, opts=${IGNORE}`)],
  [
    'adds to options',
    `«${pool(', opts=pulumi.ResourceOptions(parent=p)')}»`,
    ignore,
    pool(', opts=pulumi.ResourceOptions(parent=p, ignore_changes=["nodeCount"])'),
  ],
  [
    'merges with other options',
    `«${pool(', opts=o')}»`,
    ignore,
    pool(`, opts=pulumi.ResourceOptions.merge(o, ${IGNORE})`),
  ],
];

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s', (_, lineBreak) => {
  const file = (body: string) => `${HEAD}${body}\n`.replaceAll('\n', lineBreak);

  it.each(CASES)('%s', (_, before, change, after) => {
    expect(edited('python', file(before), change)).toBe(after && file(after));
  });
});

it('imports pulumi for the options', () => {
  expect(edited('python', `import pulumi_digitalocean as d\n«${pool('')}»\n`, ignore)).toBe(
    `${HEAD}${pool(`, opts=${IGNORE}`)}\n`,
  );
});

it('spells resourceName as the constructor takes it', () => {
  const head = 'from pulumi_azure_native.containerservice import AgentPool\n';
  const type = 'azure-native:containerservice:AgentPool';
  expect(edited('python', `${head}«AgentPool("a")»`, { op: 'insert', path: ['resourceName'], value: 'b', type })).toBe(
    `${head}AgentPool("a", resource_name_="b")`,
  );
});
