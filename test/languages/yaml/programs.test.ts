import { describe, expect, it } from 'vitest';
import { findings, preview } from '../../support';
import { argsOf, indented, located, PREVIEWED_UNKNOWN } from '../../support/yaml';

const HEAD = 'name: shop\nruntime: yaml\n';
const resource = (properties: string, type = 'digitalocean:KubernetesNodePool') =>
  `resources:\n  web:\n    type: ${type}\n    properties:\n      clusterId: c\n      size: c-2\n      nodeCount: 1\n${indented(properties, 6)}\n`;
const SECRET = { $secret: true };

async function valueOf(expression: string, sections = '', stack?: string) {
  const tree = {
    'Pulumi.yaml': HEAD + sections + resource(`x: ${expression}`),
    ...(stack && { 'Pulumi.dev.yaml': stack }),
  };
  return (await argsOf(tree, stack && 'dev'))?.x;
}

describe('expressions', () => {
  const variables =
    'variables:\n  n: ${m.list[1]}\n  m: { list: [1, 2], a.b: c }\n  loop: ${loop}\n  s: { fn::secret: hunter2 }\n';
  it.each([
    ['${n}', 2],
    ['${m["a.b"]}-${n}-$$', 'c-2-$'],
    ['${m.list}', [1, 2]],
    ['{ "${n}": 1 }', { 2: 1 }],
    ['${pulumi.project}', 'shop'],
    ['${pulumi.stack}', PREVIEWED_UNKNOWN],
    ['${loop}', PREVIEWED_UNKNOWN],
    ['${missing}', PREVIEWED_UNKNOWN],
    ['${n', PREVIEWED_UNKNOWN],
    ['a${s}', SECRET],
    ['{ fn::toBase64: "${s}" }', SECRET],
    ['{ Fn::Select: [1, { fn::split: [",", "a,b"] }] }', 'b'],
    ['{ fn::length: "${m.list}" }', 2],
    ['{ fn::toJSON: { b: 1, a: "<" } }', '{"a":"\\u003c","b":1}'],
    ['{ fn::fromBase64: { fn::toBase64: é } }', 'é'],
    ['{ fn::singleOrNone: [] }', undefined],
    ['{ fn::invoke: { function: a } }', PREVIEWED_UNKNOWN],
  ])('%s', async (expression, expected) => expect(await valueOf(expression, variables)).toEqual(expected));

  it.each([
    ['text', (name: string) => `"\${${name}}\${${name}}"`],
    ['lists', (name: string) => `["\${${name}}", "\${${name}}"]`],
  ])('%s that double stop at a limit', async (_, double) => {
    const lines = Array.from({ length: 60 }, (_, index) => `  v${index + 1}: ${double(`v${index}`)}\n`);
    const tree = { 'Pulumi.yaml': `${HEAD}variables:\n  v0: ab\n${lines.join('')}${resource('name: ${v60.x}')}` };
    expect(await findings(tree)).toContainEqual(
      expect.objectContaining({ rule: 'input/too-complex', severity: 'warning' }),
    );
  });
});

describe('config', () => {
  it.each([
    ['k: 3', undefined, 3],
    ['k: { type: integer, default: 3 }', 'config: { shop:k: "4" }', 4],
    ['k: { type: string }', 'config: { k: "4" }', '4'],
    ['k: { default: 3 }', 'config: {}', 3],
    ['k: { default: 3 }', 'environment: [base]', PREVIEWED_UNKNOWN],
    ['k: { default: 3 }', 'config: [', PREVIEWED_UNKNOWN],
    ['k: { type: integer }', undefined, PREVIEWED_UNKNOWN],
    ['k: { secret: true }', 'config: { k: hunter2 }', SECRET],
    ['other: 1', 'config: { k: "[1, true]" }', [1, true]],
    ['other: 1', 'config: { k: "0123" }', '0123'],
    ['other: 1', 'config: { k: { a: [{ secure: x }] } }', { a: [SECRET] }],
    ['other: 1', 'environment: [base]\nconfig: { k: { a: 1 } }', { a: 1, $open: true }],
  ])('%s with %s', async (declared, stack, expected) => {
    expect(await valueOf('${k}', `config:\n  ${declared}\n`, stack)).toEqual(expected);
  });

  it('a finding names its stacks, and the defaults are not one', async () => {
    const found = await findings({
      'Pulumi.yaml': `${HEAD}main: app\nstackConfigDir: stacks\nconfig: { auto: perhaps }\n`,
      'app/Main.yaml': resource('autoScale: ${auto}'),
      'stacks/Pulumi.dev.yaml': 'config: { shop:auto: "false" }',
      'stacks/Pulumi.prod.yaml': 'config: { shop:auto: never }',
    });
    expect(found.filter(({ severity }) => severity === 'error')).toMatchObject([
      {
        file: 'app/Main.yaml',
        rule: 'schema/wrong-type',
        stacks: ['prod'],
        related: [{ file: 'stacks/Pulumi.prod.yaml' }],
      },
    ]);
  });
});

describe('resources', () => {
  it.each([
    'digitalocean:index:KubernetesNodePool',
    'digitalocean:index/kubernetesNodePool:KubernetesNodePool',
    'digitalocean:kubernetesnodepool',
  ])('%s, with keys in another case', async (type) => {
    const text = resource('', type).replace('resources', 'Resources').replace('type', 'name: other\n    Type');
    expect(await preview({ 'Pulumi.yaml': HEAD + text })).toMatchObject([{ name: 'other', args: { size: 'c-2' } }]);
  });

  it('a lookup is not checked', async () => {
    const text = 'resources:\n  web:\n    type: digitalocean:KubernetesNodePool\n    get: { id: x }\n';
    expect(await findings({ 'Pulumi.yaml': HEAD + text })).toEqual([]);
  });

  it('an alias is an error', async () => {
    expect(await located({ 'Pulumi.yaml': `${HEAD}variables: { a: &a web }\n${resource('name: *a')}` })).toEqual([
      '11 input/syntax',
    ]);
  });

  const component = `components:\n  Pool:\n    inputs:\n      n: { default: 2 }\n      m: { default: 3 }\n${indented(resource('minNodes: ${n}\nmaxNodes: ${m}'), 4)}`;
  it('a component that nobody uses has unknown inputs', async () => {
    expect(await argsOf({ 'pools.yaml': component })).toMatchObject({ minNodes: PREVIEWED_UNKNOWN, size: 'c-2' });
  });

  it('a component of a local package takes its inputs from each instance', async () => {
    const program = `${HEAD}packages: { pools: ./pools }\nresources:\n  a:\n    type: pools:index:Pool\n    properties: { m: 9 }\n`;
    expect(await preview({ 'Pulumi.yaml': program, 'pools/PulumiPlugin.yaml': component })).toMatchObject([
      { name: 'a-web', args: { minNodes: 2, maxNodes: 9 } },
    ]);
  });
});
