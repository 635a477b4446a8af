import { expect, it } from 'vitest';
import { findings, fixed } from '../support';
import { doksProgram, group, NODE_PROJECT } from '../support/samples';

const titles = async (tree: Record<string, string>) =>
  (await findings(tree)).flatMap(({ fixes }) => fixes.map(({ title }) => title));

it('applies only safe fixes unless asked, and repeats them', async () => {
  const tree = { 'web.pool.yaml': group('spotPercentge: 120 # keep', 'kubernetesVersion: 1.30') };
  expect(await fixed(tree, false)).toEqual({
    'web.pool.yaml': group('spotPercentage: 120 # keep', 'kubernetesVersion: "1.30"'),
  });
  expect(await fixed(tree)).toEqual({
    'web.pool.yaml': group('spotPercentage: 100 # keep', 'kubernetesVersion: "1.30"'),
  });
});

it('overrides a value that arrives by merge key', async () => {
  const text = `type: spotinst:azure:OceanNpVirtualNodeGroup
name: web
options:
  version: 3.138.0
properties:
  oceanId: o-12345678
  <<: { spotPercentage: 120 }
`;
  expect(await fixed({ 'web.pool.yaml': text })).toEqual({ 'web.pool.yaml': `${text}  spotPercentage: 100\n` });
});

it('overrides a value that arrives by spread', async () => {
  const program = `${doksProgram('size: "c-4", ...common').replace('new digi', 'const common = { nodeCount: -1 };\nnew digi')}`;
  expect((await fixed({ 'index.ts': program }))['index.ts']).toMatch(
    /nodeCount: -1 \};\n.*\.\.\.common, nodeCount: \d/,
  );
});

it('offers to edit a shared constant, says so, and never does it in bulk', async () => {
  const tree = {
    'index.ts': doksProgram('size: "c-4", nodeCount: count').replace('new digi', 'const count = -1;\nnew digi'),
  };
  expect(await titles(tree)).toEqual([expect.stringContaining('(edits a shared constant)')]);
  expect(await fixed(tree)).toEqual(tree);
});

it('says when it edits a stack file, and never does it in bulk', async () => {
  const tree = {
    ...NODE_PROJECT,
    'Pulumi.dev.yaml': 'config:\n  shop:size: s-1vcpu-1gb\n',
    'index.ts': doksProgram('size: config.require("size"), nodeCount: 1'),
  };
  const [finding] = (await findings(tree)).filter(({ severity }) => severity !== 'info');
  expect(finding).toMatchObject({ stacks: ['dev'], related: [{ file: 'Pulumi.dev.yaml', line: 2 }] });
  expect(finding!.fixes[0]!.title).toMatch(/\(edits Pulumi\.dev\.yaml; replaces a deployed pool\)$/);
  expect(finding!.fixes[0]!.after['Pulumi.dev.yaml']).toBe('config:\n  shop:size: s-1vcpu-2gb\n');
  expect(await fixed(tree)).toEqual(tree);
});

it('offers no fix for a value that is computed', async () => {
  const tree = { 'index.ts': doksProgram('size: "c-4", nodeCount: 1 - 2') };
  expect(await findings(tree)).toMatchObject([{ severity: 'error', fixes: [] }]);
});

it('reports a pool file that a program loads once, with required fields judged at the constructor', async () => {
  const tree = {
    'web.pool.json':
      '{ "type": "spotinst:azure:OceanNpVirtualNodeGroup", "name": "web",\n"properties": { "spotPercentage": 120 } }',
    'index.ts': `import * as spotinst from "@pulumi/spotinst";
import pool from "./web.pool.json";
new spotinst.azure.OceanNpVirtualNodeGroup(pool.name, { ...pool.properties, oceanId: "o-12345678" });`,
  };
  for (const project of [NODE_PROJECT, {}]) {
    expect((await findings({ ...project, ...tree })).map(({ rule }) => rule)).toEqual(['schema/out-of-range']);
  }
});
