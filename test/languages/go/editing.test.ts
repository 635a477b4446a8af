import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runs } from '../../support/runs';
import { expectKeptTextsFormatted, gofmt, itWithGofmt, keepForGofmt } from '../../support/gofmt';
import { type Change, edited, NATIVE_CLUSTER, OCEAN_GROUP } from '../../support/code-edits';

const SDK = 'd "github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"';
const PULUMI = '"github.com/pulumi/pulumi/sdk/v3/go/pulumi"';
const IMPORTS = [
  '"github.com/pulumi/pulumi-azure-native-sdk/containerservice/v3"',
  SDK,
  '"github.com/pulumi/pulumi-spotinst/sdk/v3/go/spotinst/azure"',
  PULUMI,
];
const file = (body: string, imports = IMPORTS) =>
  `package main\n\nimport (\n${imports.map((line) => `\t${line}\n`).join('')})\n\nvar x = ${body}\n`;
const args = (...lines: string[]) =>
  `d.KubernetesNodePoolArgs{\n${lines.map((line) => line && `\t${line}`).join('\n')}\n}`;
const pool = (rest: string) => `d.NewKubernetesNodePool(ctx, "a", a${rest})`;

const count: Change = { op: 'insert', path: ['nodeCount'], value: 3 };
const ignore: Change = { op: 'ignore-changes', path: ['nodeCount'] };
const IGNORE = 'pulumi.IgnoreChanges([]string{"nodeCount"})';

const CASES: [string, string, Change, string | undefined][] = [
  [
    'lines up values and comments',
    `&«${args('Size: s,    // one', 'Name: name, // two')}»`,
    count,
    `&${args('Size:      s,    // one', 'Name:      name, // two', 'NodeCount: pulumi.Int(3),')}`,
  ],
  [
    'lines up no further than a comment line',
    `«${args('Size: s,', '// why', 'Name: n,')}»`,
    count,
    args('Size: s,', '// why', 'Name:      n,', 'NodeCount: pulumi.Int(3),'),
  ],
  [
    'closes up after a removal',
    args('Size:      s,', '«NodeCount»: n,'),
    { op: 'remove', path: ['nodeCount'] },
    args('Size: s,'),
  ],
  [
    'drops a blank line with it',
    args('Size: s,', '', '«NodeCount»: n,'),
    { op: 'remove', path: ['nodeCount'] },
    args('Size: s,'),
  ],
  [
    'lines up after a rename',
    args('Size:  s,', '«Count»: n,'),
    { op: 'rename', path: ['nodeCount'] },
    args('Size:      s,', 'NodeCount: n,'),
  ],
  [
    'adds on one line',
    '«d.KubernetesNodePoolArgs{Size: s}»',
    count,
    'd.KubernetesNodePoolArgs{Size: s, NodeCount: pulumi.Int(3)}',
  ],
  [
    'names the types of a list of objects',
    '«d.KubernetesNodePoolArgs{}»',
    { op: 'insert', path: ['taints'], value: [{ key: 'a', effect: 'b' }] },
    args(
      'Taints: d.KubernetesNodePoolTaintArray{',
      '\t&d.KubernetesNodePoolTaintArgs{',
      '\t\tKey:    pulumi.String("a"),',
      '\t\tEffect: pulumi.String("b"),',
      '\t},',
      '},',
    ),
  ],
  [
    'lines up again when a value takes more lines',
    args('Size:   s,', 'Labels: «pulumi.StringMap{}»,'),
    { op: 'insert', path: ['labels', 'myKey'], value: 'a' },
    args('Size: s,', 'Labels: pulumi.StringMap{', '\t"myKey": pulumi.String("a"),', '},'),
  ],
  [
    'knows floats',
    '«azure.OceanNpVirtualNodeGroupFiltersArgs{MinVcpu: n}»',
    { op: 'insert', path: ['filters', 'minMemoryGib'], value: 8, type: OCEAN_GROUP },
    'azure.OceanNpVirtualNodeGroupFiltersArgs{MinVcpu: n, MinMemoryGib: pulumi.Float64(8)}',
  ],
  [
    'knows enums that are no strings',
    '«containerservice.ManagedClusterIdentityArgs{A: a}»',
    { op: 'insert', path: ['identity', 'type'], value: 'SystemAssigned', type: NATIVE_CLUSTER },
    'containerservice.ManagedClusterIdentityArgs{A: a, Type: containerservice.ResourceIdentityTypeSystemAssigned}',
  ],
  [
    'stays in an enum',
    'pulumi.String(«d.DropletSlugDropletS1VCPU1GB»)',
    { op: 'replace', path: ['size'], value: 'c-2' },
    'pulumi.String(d.DropletSlugDropletC2)',
  ],
  ['replaces inside a wrapper', 'pulumi.IntPtr(«1»)', { ...count, op: 'replace' }, 'pulumi.IntPtr(3)'],
  ['replaces a wrapper of the wrong type', 'pulumi.String(«"3"»)', { ...count, op: 'replace' }, 'pulumi.Int(3)'],
  ['replaces a constant', '«1»', { ...count, op: 'replace' }, '3'],
  ['never changes the type of a constant', '«"3"»', { ...count, op: 'replace' }, undefined],
  ['appends a plain item', '«[]string{"a"}»', { op: 'insert', path: ['tags', 1], value: 'b' }, '[]string{"a", "b"}'],
  ['replaces plain items', '«[]string{a}»', { op: 'replace', path: ['tags'], value: ['b', 'c'] }, '[]string{"b", "c"}'],
  [
    'amends a list of inputs',
    '«pulumi.StringArray{pulumi.String("a"), pulumi.String("b")}»',
    { op: 'replace', path: ['tags'], value: ['b'] },
    'pulumi.StringArray{pulumi.String("b")}',
  ],
  ['leaves a struct of the program alone', '«pool{size: s}»', count, undefined],
  [
    'wraps',
    args('Taints: &«d.KubernetesNodePoolTaintArgs{Key: k}»,'),
    { op: 'wrap', path: ['taints'] },
    args('Taints: d.KubernetesNodePoolTaintArray{&d.KubernetesNodePoolTaintArgs{Key: k}},'),
  ],
  ['adds an option', `«${pool('')}»`, ignore, pool(`, ${IGNORE}`)],
  [
    'adds to one',
    `«${pool(', pulumi.IgnoreChanges([]string{"b"})')}»`,
    ignore,
    pool(', pulumi.IgnoreChanges([]string{"b", "nodeCount"})'),
  ],
  ['adds to a slice of options', `«${pool(', opts...')}»`, ignore, pool(`, append(opts, ${IGNORE})...`)],
];

it.each(CASES)('%s', (_, before, change, after) => {
  const text = edited('go', file(before), change);
  expect(text).toBe(after && file(after));
  if (text) keepForGofmt(text);
  expect(edited('go', file(before).replaceAll('\n', '\r\n'), change)).toBe(text?.replaceAll('\n', '\r\n'));
});

it('imports pulumi in its sorted place', () => {
  expect(edited('go', file('«d.KubernetesNodePoolArgs{A: a}»', [SDK, '"sigs.k8s.io/yaml"']), count)).toBe(
    file('d.KubernetesNodePoolArgs{A: a, NodeCount: pulumi.Int(3)}', [SDK, PULUMI, '"sigs.k8s.io/yaml"']),
  );
});

itWithGofmt('leaves gofmt nothing to change in any layout', () => {
  const key = fc
    .tuple(fc.constantFrom('k', 'é'), fc.constantFrom(1, 3, 12, 30, 45, 130))
    .map(([letter, size]) => letter.repeat(size));
  const entry = fc.record({
    key,
    above: fc.constantFrom('', '', '', '\n', '// above\n'),
    value: fc.constantFrom('v', 'pulumi.String("long")', 'T{\nA: 1,\n}'),
    comment: fc.constantFrom('', ' // beside'),
  });
  const samples = fc.sample(fc.tuple(fc.array(entry, { minLength: 1, maxLength: 6 }), key, fc.nat()), runs(150));
  const maps = samples.map(([entries]) => {
    const lines = entries.map(
      ({ key, above, value, comment }, index) => `${above}"${key}${index}": ${value},${comment}\n`,
    );
    return `pulumi.StringMap{\n${lines.join('')}}`;
  });
  // One run of gofmt serves all samples.
  const SEPARATOR = '\n\nvar _ = ';
  const formatted = gofmt(file(`0${SEPARATOR}${maps.join(SEPARATOR)}`))
    .trimEnd()
    .split(SEPARATOR)
    .slice(1);
  const results = samples.flatMap(([entries, added, choice], index) => {
    const map = formatted[index]!;
    const victim = `"${entries[choice % entries.length]!.key}${choice % entries.length}"`;
    return [
      edited('go', file(`«${map}»`), { op: 'insert', path: ['labels', added], value: 'a' }),
      edited('go', file(map.replace(victim, `«${victim}»`)), { op: 'remove', path: ['labels', 'a'] }),
    ].map((text) => text!.split('var x = ')[1]!.trimEnd());
  });
  const all = file(`0${SEPARATOR}${results.join(SEPARATOR)}`);
  expect(all).toBe(gofmt(all));
});

const program = (imports: string[], ...lines: string[]) =>
  file(`func(n int) {\n${lines.map((line) => `\t${line}\n`).join('')}}`, imports);
const using = (value: string) => `use(d.KubernetesNodePoolArgs{Size: s, «NodeCount»: ${value}})`;
const WITHOUT = 'use(d.KubernetesNodePoolArgs{Size: s})';
const removal: Change = { op: 'remove', path: ['nodeCount'] };

it.each([
  ['imports', program([SDK, PULUMI, '"math"'], using('pulumi.Int(math.MaxInt8)')), program([SDK], WITHOUT)],
  [
    'variables, and what only they used',
    program([SDK, '"math"'], 'most := math.MaxInt8', 'var size = most - 1', using('size')),
    program([SDK], WITHOUT),
  ],
  [
    'a variable whose name an inner scope uses',
    program([SDK], 'a := 1', using('a'), 'use(func(a int) int { return a })'),
    program([SDK], WITHOUT, 'use(func(a int) int { return a })'),
  ],
  [
    'nothing that is still used, and no parameter',
    program([SDK, PULUMI], 'a := 1', using('pulumi.Int(a + n)'), 'use(pulumi.Int(a))'),
    program([SDK, PULUMI], 'a := 1', WITHOUT, 'use(pulumi.Int(a))'),
  ],
])('a removal takes with it %s', (_, before, after) => {
  expect(edited('go', before, removal)).toBe(after);
  expect(edited('go', before.replaceAll('\n', '\r\n'), removal)).toBe(after.replaceAll('\n', '\r\n'));
  keepForGofmt(after);
});

it.each([
  [['a := cfg.RequireInt("a")', using('a')]],
  [['a, b := 1, 2', using('a'), 'use(b)']],
  [['a := 1', 'a = 2', using('a')]],
  [['for _, a := range counts {', using('a'), '}']],
])('refuses to leave a variable unused in %j', (lines) => {
  expect(edited('go', program([SDK], ...lines), removal)).toBeUndefined();
});

itWithGofmt('wrote all that Go as gofmt would', expectKeptTextsFormatted);
