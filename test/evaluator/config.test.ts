import { describe, expect, it } from 'vitest';
import { valueAt } from '../../server/src/model/value';
import { evaluated, go, typescript } from '../support/evaluation';

const project = (runtime: string) => ({
  'Pulumi.yaml': `name: shop\nruntime: ${runtime}\nconfig:\n  zone:\n    default: ams3\n`,
  'Pulumi.prod.yaml': `config:
  shop:count: "4"
  shop:loose: 3x
  shop:on: true
  shop:version: 1.30
  shop:pool: { size: c-2, max: 5 }
  shop:token: { secure: abc }
  aws:region: eu-west-1
`,
  'Pulumi.esc.yaml': 'environment: [shared]\n',
});

describe('TypeScript', () => {
  const run = (value: string, stack?: string) =>
    evaluated(
      {
        'index.ts': typescript(`const c = new pulumi.Config(); new Pool('a', { x: ${value} });`),
        ...project('nodejs'),
      },
      stack,
    );

  it.each<[string, string | undefined, unknown]>([
    [
      `[c.get('count'), c.getNumber('count'), c.getNumber('loose'), c.getBoolean('on')]`,
      'prod',
      { x: ['4', 4, 3, true] },
    ],
    [`[c.get('version'), c.get('zone'), c.requireObject('pool').max]`, 'prod', { x: ['1.3', 'ams3', 5] }],
    [`JSON.parse(c.require('pool')).size`, 'prod', { x: 'c-2' }],
    [`new pulumi.Config('aws').get('region')`, 'prod', { x: 'eu-west-1' }],
    [`[pulumi.getProject(), pulumi.getStack()]`, 'prod', { x: ['shop', 'prod'] }],
    [`[c.get('token'), c.requireSecret('count')]`, 'prod', { x: ['***', '***'] }],
    [`require('@pulumi/aws').config.region`, 'prod', { x: 'eu-west-1' }],
    [`c.getBoolean('count')`, 'prod', { x: '?' }],
    [`c.get('other')`, 'prod', {}],
    [`c.require('other')`, 'prod', { x: '?' }],
    [`c.get('zone')`, 'esc', { 'x?': '?' }],
    [`c.getNumber('count') ?? 2`, 'esc', { x: '?' }],
    [`[c.getNumber('count') ?? 2, c.get('zone'), pulumi.getStack()]`, undefined, { x: [2, 'ams3', '?'] }],
  ])('%s in %s', async (value, stack, expected) => {
    expect((await run(value, stack)).args).toEqual([expected]);
  });

  it('runs each stack, and the defaults only for the preview', async () => {
    const { runs, resources, textAt } = await run(`c.getNumber('count')`, 'prod');
    expect(runs.map(({ stack, previewOnly }) => [stack.name, previewOnly])).toEqual([
      ['esc', false],
      ['prod', false],
      [undefined, true],
    ]);
    expect(textAt(valueAt(resources[0]!.args, ['x'])!.origin)).toBe('"4"');
  });
});

describe('Go', () => {
  it.each<[string, string, unknown]>([
    ['x := []any{c.Get("other"), c.GetInt("other"), c.GetBool("other"), c.GetInt("count")}', 'prod', ['', 0, false, 4]],
    [
      'x := []any{config.Get(ctx, "aws:region"), config.RequireInt(ctx, "count"), ctx.Stack()}',
      'prod',
      ['eu-west-1', 4, 'prod'],
    ],
    ['x, err := c.TryInt("other"); if err != nil { x = 2 }', 'prod', 2],
    ['x, err := c.TryInt("count"); if err != nil { x = 2 }', 'prod', 4],
    ['x, err := c.TryInt("count"); if err != nil { x = 2 }', 'esc', '?'],
    ['x, err := c.Try("other"); if err != nil { return err }', 'prod', '?'],
    ['x := c.Get("other"); if x == "" { return fmt.Errorf("set it") }', 'prod', '?'],
    [
      'p := struct{ Size string; Min, Max int }{Min: 1}; c.RequireObject("pool", &p); x := []any{p.Size, p.Min, p.Max}',
      'prod',
      ['c-2', 1, 5],
    ],
    ['p := struct{ Min int }{1}; c.GetObject("other", &p); x := p.Min', 'prod', 1],
    ['p := struct{ Min int }{1}; c.GetObject("other", &p); x := p.Min', 'esc', '?'],
    ['x := c.RequireSecret("count")', 'prod', '***'],
  ])('%s in %s', async (body, stack, expected) => {
    const text = go(
      `c := config.New(ctx, ""); ${body}\ncloud.NewKubernetesNodePool(ctx, "a", &cloud.KubernetesNodePoolArgs{X: x})`,
    );
    const { args, names } = await evaluated({ 'main.go': text, ...project('go') }, stack);
    expect([names, Object.values(args[0]!)]).toEqual([['a'], [expected]]);
  });
});
