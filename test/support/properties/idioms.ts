import type { Tree } from '..';

const IMPORTS = `import * as pulumi from '@pulumi/pulumi';
import * as cloud from '@pulumi/digitalocean';
`;

const HELPER = `const pool = (name: string, args: object) => new cloud.KubernetesNodePool(name, { clusterId: 'c', size: 'c-2', ...args });\n`;

/** A module in which `pool` declares a pool. A helper that nobody calls would be previewed too, so it is left out. */
const program = (body: string) =>
  `${IMPORTS}const config = new pulumi.Config();\n${body.includes('pool(') ? HELPER : ''}${body}`;

const ARGS = `{ clusterId: 'c', size: 'c-2', nodeCount: 4 }`;

export const PROJECT: Tree = {
  'Pulumi.yaml': `name: shop
runtime: nodejs
config:
  region: { type: string, default: ams3 }
  workers: { type: integer, default: 2 }
`,
  'Pulumi.dev.yaml': 'config:\n  shop:floor: "0"\n  shop:token: { secure: hunter2 }\n',
  'Pulumi.prod.yaml': `config:
  shop:workers: "5"
  shop:size: c-8
  shop:auto: true
  shop:ratio: 1.5
  shop:token: { secure: hunter2 }
  shop:pools:
    - { name: web, nodes: 3, tags: [a] }
    - { name: db, nodes: 1 }
  team:owner: core
`,
};

/** The ways in which public programs name the class and supply its args. Each resolves in full. */
export const IDIOMS: Record<string, string | Tree> = {
  'a literal': `new cloud.KubernetesNodePool('a', ${ARGS});`,
  'each form of import': {
    'index.ts': `import { KubernetesNodePool as Pool } from '@pulumi/digitalocean';
      import * as module from '@pulumi/digitalocean/kubernetesNodePool';
      import whole = require('@pulumi/digitalocean');
      new Pool('a', ${ARGS}); new module.KubernetesNodePool('b', ${ARGS}); new whole.KubernetesNodePool('c', ${ARGS});`,
  },
  CommonJS: {
    'index.js': `const d = require('@pulumi/digitalocean'); const { size, more } = require('./sizes');
      new d.KubernetesNodePool('a', { clusterId: 'c', size, nodeCount: more(2) });`,
    'sizes.js': `exports.size = 'c-4'; module.exports.more = (n) => n + 1;`,
  },
  'constants and shorthand': `const nodeCount = 2 * 2, kind = 'c' as const; pool('a', { nodeCount, size: \`\${kind}-\${nodeCount}\` });`,
  'config getters': `pool('a', {
    size: config.get('size') || 'c-4', nodeCount: config.requireNumber('workers'), autoScale: config.getBoolean('auto'),
    minNodes: config.getNumber('floor') || 1, maxNodes: config.getNumber('floor') ?? 9, name: config.require('workers'),
    labels: { ratio: config.getNumber('ratio'), auto: config.get('auto'), owner: new pulumi.Config('team').get('owner') },
  });`,
  'structured config': `for (const { name, nodes, tags = [] } of config.getObject<any[]>('pools') ?? [{ name: 'one', nodes: 1 }])
    pool(name, { nodeCount: nodes, tags });`,
  'the stack and project': `const prod = pulumi.getStack() === 'prod';
    pool(\`\${pulumi.getProject()}-a\`, { minNodes: prod ? 5 : 1, maxNodes: prod ? 10 : 2 }); if (prod) pool('b', {});`,
  'config in another file': {
    'index.ts': program(`import * as all from './settings'; import fallback, { settings, Settings } from './lib';
      pool('a', { nodeCount: all.workers, size: settings.size, minNodes: fallback, maxNodes: new Settings().most });`),
    'settings.ts': program(`export const workers = config.getNumber('workers') || 4;
      export const settings = { size: config.get('size') ?? 'c-4' };
      export class Settings { static extra = 2; readonly most = workers + Settings.extra; }`),
    'lib/index.ts': `export * from '../settings'; export default 1;`,
  },
  'function arguments': `function add(name: string, { nodes = 1, ...rest }: any = {}, size = 'c-4') { pool(name, { nodeCount: nodes, size, ...rest }); }
    add('a'); add('b', { nodes: 3, tags: ['x'] }, 'c-8');`,
  'a helper that returns the args': `const argsFor = (n: number) => ({ ...${ARGS}, nodeCount: n }); new cloud.KubernetesNodePool('a', argsFor(7));`,
  'a component': {
    'index.ts': `import { Fleet } from './fleet'; new Fleet('a', { pools: [{ id: 'x', nodes: 4 }, { id: 'y' }] });`,
    'fleet.ts': `${IMPORTS}export class Fleet extends pulumi.ComponentResource {
      private readonly size = 'c-4';
      constructor(private name: string, args: any, opts?: pulumi.ComponentResourceOptions) {
        super('shop:index:Fleet', name, {}, opts);
        args.pools.forEach((p: any) => this.add(p));
        this.registerOutputs({});
      }
      add(p: any) {
        new cloud.KubernetesNodePool(\`\${this.name}-\${p.id}\`, { clusterId: 'c', size: this.size, nodeCount: p.nodes ?? 1 }, { parent: this, ignoreChanges: ['nodeCount'] });
      }
    }`,
  },
  loops: `const sizes = { web: 'c-2', db: 'c-8' };
    for (const [name, size] of Object.entries(sizes)) pool(name, { size });
    for (let i = 1; i <= 2; i++) pool('n' + i, { nodeCount: i });
    ['x', 'y', 'z'].filter((id) => id !== 'y').map((id, index) => pool(id, { nodeCount: index }));`,
  'enums, tables and switch': `enum Tier { Small, Large = 4, Huge } enum Size { Cpu = 'c-4' }
    const table = { dev: Tier.Small, prod: Tier.Huge }; let name;
    switch (pulumi.getStack()) { case 'prod': name = 'big'; break; default: name = Size.Cpu; }
    pool('a', { name, nodeCount: table[pulumi.getStack()], size: cloud.DropletSlug.DropletS4VCPU8GB });`,
  spreads: `const base = { nodeCount: 1, tags: ['a'] }, auto = config.getBoolean('auto');
    pool('a', { ...base, ...(auto && { autoScale: true, nodeCount: undefined }), tags: [...base.tags, 'b'] });`,
  'fields set later': `const args: any = { ...${ARGS}, tags: [] };
    if (config.getBoolean('auto')) { args.maxNodes = 9; delete args.nodeCount; } args.tags.push('x');
    new cloud.KubernetesNodePool('a', args); args.size = 'c-8'; new cloud.KubernetesNodePool('b', args);`,
  'a pool inside a cluster, and its outputs': `const cluster = new cloud.KubernetesCluster('k', {
      region: config.require('region'), version: '1.33.1-do.0', nodePool: { name: 'a', size: 'c-2', nodeCount: 2 } });
    pool('b', { clusterId: cluster.id });`,
  'apply and interpolate': `const n = pulumi.output(4);
    pool('a', { nodeCount: n.apply((x) => x + 1), size: pulumi.interpolate\`c-\${n}\`, name: pulumi.all([n, 'x']).apply(([a, b]) => b + a) });
    n.apply((nodeCount) => pool('b', { nodeCount }));`,
  secrets: `const token = config.requireSecret('token');
    pool('a', { name: pulumi.interpolate\`a-\${token}\`, tags: ['a', pulumi.secret('b')], labels: { t: token.apply((t) => t.length) } });`,
  'an async entry point': `export = async () => { const nodeCount = await Promise.resolve(3); pool('a', { nodeCount }); };`,
  'data files': {
    'index.ts': program(`import * as fs from 'fs'; import * as path from 'node:path'; import { parse } from 'yaml';
      pool('a', require('./a.json')); pool('b', JSON.parse(fs.readFileSync('a.json', 'utf8')));
      pool('c', parse(fs.readFileSync(path.join(__dirname, 'data', 'c.yaml'), 'utf8')).pool);`),
    'a.json': '{ "nodeCount": 3 }',
    'data/c.yaml': 'base: &size c-8\npool:\n  size: *size\n  labels: { gpu: no }\n',
  },
};

export const idiomTree = (idiom: string | Tree): Tree => ({
  ...(typeof idiom === 'string' ? { 'index.ts': program(idiom) } : idiom),
  ...PROJECT,
});
