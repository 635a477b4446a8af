import { describe, expect, it } from 'vitest';
import { Catalog } from '../../server/src/catalog/catalog';
import { completions, labels } from '../support/editing';
import { GKE_POOLS } from '../support/languages';
import { assets } from '../support/memory';
import { doksProgram, group, manifest, NODE_PROJECT } from '../support/samples';

/** The file after Enter, which accepts the first item, if there is a list. */
async function afterEnter(name: string, marked: string) {
  const [first] = await completions({ [name]: marked });
  return first?.after ?? marked.replace('‸', '');
}

async function accepting(label: string, name: string, marked: string) {
  return (await completions({ [name]: marked })).find((item) => item.label === label)?.after;
}

const doks = (...lines: string[]) => `type: digitalocean:KubernetesNodePool\nproperties:\n  ${lines.join('\n  ')}\n`;
const eks = (types: string) => `type: aws:eks:NodeGroup\nproperties:\n  instanceTypes: ${types}\n`;
const aks = (size: string) =>
  `type: azure:containerservice:KubernetesClusterNodePool\nproperties:\n  vmSize: ${size}\n`;
const python = (args: string) => `import pulumi_digitalocean as do\ndo.KubernetesNodePool("a", ${args})\n`;
const go = (fields: string) =>
  `package main\n\nimport (\n\td "github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"\n\t"github.com/pulumi/pulumi/sdk/v3/go/pulumi"\n)\n\nvar a = d.KubernetesNodePoolArgs{${fields}}\n`;
const json = (members: string) => `{ "type": "digitalocean:KubernetesNodePool", "properties": { ${members} } }`;
const whole = (text: string) => text;

describe.each(Object.entries(GKE_POOLS))('a size in %s', (name, pool) => {
  const quotes = name.endsWith('.yaml') ? ['', '"', "'"] : ['"'];

  it.each(['n2-standard-16', 'n2-standard-1', 'n2-standard-6', 'n2-16'])('%s is the first item', async (size) => {
    for (const quote of quotes) {
      const [first, ...others] = await completions({ [name]: pool(`${quote}${size}‸${quote}`) });
      expect(first).toMatchObject({ label: size, after: pool(quote + size + quote) });
      expect(others.map(({ label }) => label)).not.toContain(size);
    }
  });

  it('has no list where nothing matches', async () => {
    expect(await labels({ [name]: pool('"n2-custom-6-20480‸"') })).toEqual([]);
  });

  it('is left alone without quotes', async () => {
    for (const size of ['n2', 'n2-', 'n2-standard-16', 'size'])
      expect(await afterEnter(name, pool(`${size}‸`))).toBe(pool(size));
  });

  it('is finished where only one fits', async () => {
    expect(await afterEnter(name, pool('"e2-med‸"'))).toBe(pool('"e2-medium"'));
  });

  it('gets its closing quote', async () => {
    expect(await afterEnter(name, pool('"n2-standard-1‸'))).toBe(pool('"n2-standard-1"'));
  });

  it('keeps the rest of its string', async () => {
    for (const quote of quotes) {
      const marked = pool(`${quote}n2-‸old${quote}`);
      expect(await afterEnter(name, marked)).toBe(marked.replace('‸', ''));
      expect(await accepting('n2-standard-4', name, marked)).toBe(pool(`${quote}n2-standard-4old${quote}`));
      expect(await afterEnter(name, pool(`${quote}n2-stan‸dard-4${quote}`))).toBe(
        pool(`${quote}n2-standard-4${quote}`),
      );
    }
  });

  it('keeps all that follows the cursor, wherever it is on its line or the next', async () => {
    const text = pool('"e2-small"');
    const { index, 0: lines } = /machine_?type.*\n.*/i.exec(text)!;
    let accepted = 0;
    for (let at = index; at < index + lines.length; at++) {
      for (const { after } of await completions({ [name]: `${text.slice(0, at)}‸${text.slice(at)}` })) {
        const rest = text.slice(at).trimStart();
        expect(after.slice(-rest.length)).toBe(rest);
        accepted++;
      }
    }
    expect(accepted).toBeGreaterThan(100);
  });

  it('leaves the next key on its line when a key is completed before it', async () => {
    const text = pool('"e2-small"');
    const [line = '', indent = ''] = /^( +)disk_?size.*/im.exec(text) ?? [];
    for (const space of ['', ' ']) {
      const found = await completions({ [name]: text.replace(line, `${indent}spo‸${space}${line.trim()}`) });
      expect(found.find(({ label }) => /^spot$/i.test(label))?.after.replace(/^ +spot[:=].*\n/im, '')).toBe(text);
      expect(found.filter(({ label }) => /^disk_?size/i.test(label))).toEqual([]);
    }
  });
});

it.each([
  ['digitalocean', (size: string) => doks(`size: ${size}`)],
  ['gce', GKE_POOLS['a.pool.yaml']],
  ['azure', aks],
] as const)('keeps each %s size that is the start of another', async (table, pool) => {
  const names = new Catalog(assets).machines(table).all.map(({ name }) => name);
  const starts = names.filter((name) => names.some((other) => other !== name && other.startsWith(name)));
  expect(starts.length).toBeGreaterThan(0);
  for (const size of starts) expect(await afterEnter('a.pool.yaml', pool(`${size}‸`))).toBe(pool(size));
});

it.each([
  doks('size: c-16‸'),
  doks('size: s-4vcpu-8gb‸ # why'),
  aks('Standard_D16s_v5‸'),
  aks('Standard_D16_v‸'),
  manifest('vmSize: Standard_E32-16s_v5‸'),
  manifest('vmSize: "Standard_E32-1‸"'),
  eks('[m5.12xlarge‸]'),
  eks('[m5.large, m5.1‸]'),
  'type: gcp:container:AzureNodePool\nproperties:\n  maxPodsConstraint: { maxPodsPerNode: 11‸ }\n',
  'type: digitalocean:KubernetesCluster\nproperties:\n  region: nyc‸\n',
  'type: container:Cluster‸\n',
  `name: pool\n${doks('size: c-4')}---\n${doks('clusterId: ${pool.i‸}')}`,
])('keeps the value in %j', async (marked) => {
  const [first] = await completions({ 'a.pool.yaml': marked });
  expect(first?.after).toBe(marked.replace('pool.i‸', 'pool.id').replace('‸', ''));
});

it('keeps a size in a stack file', async () => {
  const project = { ...NODE_PROJECT, 'index.ts': doksProgram('size: config.require("size"), nodeCount: 1') };
  for (const size of ['c-16‸', 'c-1‸', '"c-1‸"', 'c-‸old']) {
    const marked = `config:\n  shop:size: ${size}\n`;
    const found = await completions({ ...project, 'Pulumi.dev.yaml': marked });
    expect(found[0]?.after).toBe(marked.replace('‸', ''));
    expect(found.map(({ label }) => label)).toContain('c-16');
  }
});

it.each([
  ['a.py', python, 'lab‸auto_scale=True', 'labels', 'labels=, auto_scale=True'],
  ['a.py', python, '‸auto_scale=True', 'size', 'size=, auto_scale=True'],
  ['a.py', python, 'node_‸count=1', 'node_count', 'node_count=1'],
  ['a.py', python, 'taints=[{"eff‸key": "a"}]', 'effect', 'taints=[{"effect": , "key": "a"}]'],
  ['a.py', python, 'taints=[{"eff‸"key": "a"}]', 'effect', 'taints=[{"effect": , "key": "a"}]'],
  ['a.py', python, 'size=‸auto_scale=True', 'c-4', 'size="c-4", auto_scale=True'],
  ['a.py', python, 'size="c-‸" if big else other', 'c-4', 'size="c-4" if big else other'],
  ['a.py', python, 'size=‸other', 'c-4', undefined],
  ['a.ts', doksProgram, 'siz‸autoScale: true', 'size', 'size: , autoScale: true'],
  ['a.ts', doksProgram, 'siz‸labels', 'size', 'size: , labels'],
  ['a.ts', doksProgram, 'siz‸...base', 'size', 'size: , ...base'],
  ['a.ts', doksProgram, 'siz‸: "c-4"', 'size', 'size: "c-4"'],
  ['a.ts', doksProgram, 'size: "c-‸ autoScale: true', 'c-4', 'size: "c-4", autoScale: true'],
  ['a.go', go, 'Siz‸Name: name', 'Size', 'Size: pulumi.String(), Name: name'],
  ['a.go', go, 'Size: ‸Name: name', 'c-4', 'Size: pulumi.String("c-4"), Name: name'],
  ['a.pool.json', json, '"siz‸"autoScale": true', 'size', '"size": , "autoScale": true'],
  ['a.pool.json', json, '"siz‸autoScale": true', 'size', '"size": , "autoScale": true'],
  ['a.pool.json', json, '‸"autoScale": true', 'size', '"size": , "autoScale": true'],
  ['a.pool.json', json, '"size": "c-‸", "autoScale": true', 'c-4', '"size": "c-4", "autoScale": true'],
  ['a.pool.yaml', doks, 'lab‸autoScale: true', 'labels', 'labels:\n    \n  autoScale: true'],
  ['a.pool.yaml', doks, 'taints:\n    - eff‸key: a', 'effect', 'taints:\n    - effect: \n      key: a'],
  ['a.pool.yaml', doks, 'taints: [{ eff‸key: a }]', 'effect', 'taints: [{ effect: , key: a }]'],
  ['a.pool.yaml', doks, 'siz‸name: a', 'size', 'size: \n  name: a'],
  ['a.pool.yaml', eks, '[m5.l‸c5.large]', 'm5.large', '[m5.large, c5.large]'],
  ['a.pool.yaml', eks, '["m5.l‸" "c5.large"]', 'm5.large', '["m5.large", "c5.large"]'],
  ['a.pool.yaml', eks, '[‸"c5.large"]', 'm5.large', '[m5.large, "c5.large"]'],
  [
    'a.pool.yaml',
    whole,
    'name: a\nopt‸type: aws:eks:NodeGroup\n',
    'options',
    'name: a\noptions:\n  \ntype: aws:eks:NodeGroup\n',
  ],
  ['pool.yaml', manifest, 'vmS‸maxPods: 30', 'vmSize', 'vmSize: \n    maxPods: 30'],
  ['pool.yaml', manifest, 'osType: W‸Linux', 'Windows', 'osType: WindowsLinux'],
  ['poolsense.yaml', whole, 'ign‸rules: {}\n', 'ignore', 'ignore:\n  - \nrules: {}\n'],
  ['poolsense.yaml', whole, 'rules: { aks/*: of‸ gke/*: off }', 'off', 'rules: { aks/*: "off", gke/*: off }'],
])('%s: keeps what follows the cursor, case %#', async (name, file, marked, label, result) => {
  expect(await accepting(label, name, file(marked))).toBe(result && file(result));
});

it('keeps a reference, and the text after it', async () => {
  const pools = (id: string) => `name: pool\n${doks('size: c-4')}---\n${doks(`name: ${id}`)}`;
  expect(await afterEnter('a.pool.yaml', pools('${‸}'))).toBe(pools('${pool.id}'));
  expect(await afterEnter('a.pool.yaml', pools('${pool‸}'))).toBe(pools('${pool}'));
  expect(await accepting('${pool.id}', 'a.pool.yaml', pools('${po‸}-spot'))).toBe(pools('${pool.id}-spot'));
});

it('offers a whole resource only where one may start', async () => {
  const program = (lines: string) => ({ 'Pulumi.yaml': `name: a\nruntime: yaml\nresources:\n  ${lines}\n` });
  expect(await labels(program('spot‸'))).toContain('Spot Ocean virtual node group');
  for (const name of ['spot‸:', 'sp‸ot:']) expect(await labels(program(`${name}\n    type: a`))).toEqual([]);
  expect(await labels({ 'a.pool.yaml': group().replace('web', 'ocean‸') })).toEqual([]);
  expect(await labels({ 'a.pool.yaml': group('labels:', '  pool: ref‸') })).toEqual([]);
});

it('stops matching a block once its key has a colon, so that Enter starts a line', async () => {
  const found = await completions({ 'a.pool.yaml': group('localDnsProfiles‸') });
  expect(found.find(({ label }) => label.startsWith('localDnsProfiles: '))?.filterText).toBe('localDnsProfiles');
});
