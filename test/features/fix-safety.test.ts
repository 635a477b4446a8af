import { describe, expect, it } from 'vitest';
import { certaintyOf } from '../../server/src/model/words';
import { alarms, findings, fixed, preview, type Tree } from '../support';
import { doks, offers, pool, withLead } from '../support/fixing';
import { doksProgram, group, manifest, NODE_PROJECT } from '../support/samples';

const cluster = (...lines: string[]) =>
  `type: azure:containerservice:KubernetesCluster\nname: aks\nproperties:\n${['resourceGroupName: rg', 'location: westeurope', 'dnsPrefix: shop', 'identity: { type: SystemAssigned }', ...lines].map((line) => `  ${line}\n`).join('')}`;
const DEFAULT_POOL = ['defaultNodePool:', '  name: system', '  vmSize: Standard_D4s_v5', '  nodeCount: 3'];
const AZURE_6 = { 'poolsense.yaml': 'providers: { azure: 6.40.0 }\n' };

const stacks = (config: Record<string, string>): Tree => ({
  ...NODE_PROJECT,
  ...Object.fromEntries(Object.entries(config).map(([name, line]) => [`Pulumi.${name}.yaml`, `config:\n  ${line}\n`])),
});

describe('text that serves several stacks, turns or pools', () => {
  const taints = (key: string) =>
    `size: "c-2", nodeCount: 1, taints: [{ key: "shared", value: "v", effect: "NoSchedule" }, { key: ${key}, value: "v", effect: "NoSchedule" }]`;

  it('keeps a taint that is a duplicate in one stack only, and says who needs it', async () => {
    const tree = {
      ...stacks({ dev: 'shop:team: shared', prod: 'shop:team: payments' }),
      'index.ts': doksProgram(taints('config.require("team")')),
    };
    expect(await offers(tree)).toEqual(['Remove this taint (also changes web in stack prod)']);
    expect(await fixed(tree)).toEqual(tree);
  });

  it('does not call a duplicate safe to remove if a stack that is not in sight may differ', async () => {
    const tree = { 'index.ts': doksProgram(taints('config.get("team") ?? "shared"')) };
    expect(await offers(tree)).toEqual(['Remove this taint']);
    expect(await offers({ 'index.ts': doksProgram(taints('"shared"')) })).toEqual(['safe: Remove this taint']);
  });

  it('keeps a node location that is the cluster’s own zone in one stack only', async () => {
    const tree = {
      ...stacks({ dev: 'shop:zone: us-central1-a', prod: 'shop:zone: us-central1-c' }),
      'index.ts': `import * as pulumi from "@pulumi/pulumi";
import * as gcp from "@pulumi/gcp";
const location = new pulumi.Config().require("zone");
new gcp.container.Cluster("shop", { location, initialNodeCount: 1, nodeLocations: ["us-central1-a", "us-central1-b"] });`,
    };
    expect(await alarms(tree)).toEqual(['error gke/own-zone-repeated']);
    expect(await fixed(tree)).toEqual(tree);
  });

  it('does not take an exported resource for a shared constant', async () => {
    const text = `import * as aws from "@pulumi/aws";
export const web = new aws.eks.NodeGroup("web", { ...aws.rest, scalingConfig: { desiredSize: 2, minSize: 2, maxSize: 3 } });`;
    expect(await offers({ 'index.ts': text })).toEqual(['Ignore changes to desiredSize']);
    expect((await findings({ 'index.ts': text })).flatMap(({ related }) => related)).toEqual([]);
  });

  it('fixes a line that every stack needs fixed', async () => {
    const tree = (size: string) => ({
      ...stacks({ dev: 'shop:count: 1', prod: 'shop:count: 3' }),
      'index.ts': doksProgram(`size: "${size}", nodeCount: config.requireNumber("count")`),
    });
    expect(await fixed(tree('C-2'), false)).toEqual(tree('c-2'));
  });

  it('leaves a line alone where one of its pools has the finding suppressed', async () => {
    const tree = withLead(
      'const size = "C-2";\n// poolsense-ignore pool/unknown-size\nnew digitalocean.KubernetesNodePool("old", { clusterId: "shop", size, nodeCount: 1 });',
      'size, nodeCount: 1',
    );
    tree['index.ts'] = tree['index.ts']!.replace('const size = "C-2";\nnew digi', 'new digi');
    expect(await offers(tree)).toEqual(['Use c-2 (also changes old)']);
    expect(await fixed(tree)).toEqual(tree);
  });

  it.each([
    ['const size = "C-2";', 'size', 'const size = "c-2";'],
    ['const sizes = { web: "C-2" };', 'size: sizes.web', 'const sizes = { web: "c-2" };'],
    ['const common = { sise: "c-2" };', '...common', 'const common = { size: "c-2" };'],
  ])('fixes %s, since all its users need that', async (before, use, after) => {
    const tree = (lead: string) => ({
      'index.ts': `${withLead(lead, `${use}, nodeCount: 1`)['index.ts']}new digitalocean.KubernetesNodePool("api", { clusterId: "shop", ${use}, nodeCount: 2 });\n`,
    });
    expect(await fixed(tree(before))).toEqual(tree(after));
  });

  it.each([
    ['new digitalocean.Droplet("vm", { size });', 'Use c-2 (edits a shared constant)'],
    ['export const chosen = `${size}`;', 'Use c-2 (edits a shared constant)'],
    [
      'new digitalocean.KubernetesNodePool("api", { clusterId: "shop", size: "c-4", nodeCount: 1, tags: [size] });',
      'Use c-2 (also changes api)',
    ],
  ])('leaves a constant that also serves %s', async (other, title) => {
    const tree = { 'index.ts': `${withLead('const size = "C-2";', 'size, nodeCount: 1')['index.ts']}${other}\n` };
    expect(await offers(tree)).toEqual([title]);
    expect(await fixed(tree)).toEqual(tree);
  });

  it('leaves an anchor that a label is an alias of, and fixes one whose users all need it', async () => {
    const aliased = pool(doks('size: &size C-2', 'labels: { was: *size }'));
    expect(await offers(aliased)).toEqual(['Use c-2 (also changes labels.was)']);
    expect(await fixed(aliased)).toEqual(aliased);
    const list = (size: string) =>
      pool(
        [`&size ${size}`, '*size']
          .map(
            (use, index) =>
              `- type: digitalocean:KubernetesNodePool\n  name: p${index}\n  properties: { clusterId: shop, nodeCount: 1, size: ${use} }\n`,
          )
          .join(''),
      );
    expect(await fixed(list('C-2'), false)).toEqual(list('c-2'));
  });

  it('leaves an anchor that another kind of object uses', async () => {
    const item = manifest('osType: &os linux').trimEnd().replaceAll('\n', '\n    ');
    const tree = {
      'all.yaml': `apiVersion: v1\nkind: List\nitems:\n  - ${item}\n  - { apiVersion: v1, kind: ConfigMap, data: { os: *os } }\n`,
    };
    expect(await offers(tree)).toEqual([expect.stringContaining('Use Linux (edits a shared constant')]);
    expect(await fixed(tree)).toEqual(tree);
  });

  it('weighs the programs that import a library from outside their projects', async () => {
    const project = (name: string, spot: boolean) => ({
      [`${name}/Pulumi.yaml`]: `name: ${name}\nruntime: nodejs\n`,
      [`${name}/index.ts`]: `import "@pulumi/azure-native";\nimport { pool } from "../lib/pool";\npool("${name}", ${spot});\n`,
    });
    const tree = {
      ...project('batch', true),
      ...project('shop', false),
      'lib/pool.ts': `import * as aks from "@pulumi/azure-native/containerservice";
export function pool(name: string, spot: boolean) {
  new aks.AgentPool(name, { resourceGroupName: "rg", resourceName: "aks", agentPoolName: name, mode: "User", count: 1,
    vmSize: "Standard_D4s_v5", scaleSetPriority: spot ? "Spot" : "Regular", upgradeSettings: { maxSurge: "33%" } });
}`,
    };
    expect((await offers(tree))[0]).toBe('Remove upgradeSettings (also changes shop)');
    expect((await fixed(tree))['lib/pool.ts']).toContain('maxSurge: "33%"');
  });
});

describe('guesses', () => {
  it.each([
    ['nodeCoutn', 'nodeCount', 'safe'],
    ['node_cont', 'nodeCount', 'safe'],
    ['osDiskSizeGB', 'osDiskSizeGb', 'safe'],
    ['label', 'labels', 'safe'],
    ['spotPrecentge', 'spotPercentage', 'unsafe'],
    ['maxPids', 'maxPods', 'unsafe'],
    ['maxNodes', 'maxPods', 'guess'],
    ['maxNics', 'minNics', 'guess'],
    ['minMemoryMib', 'minMemoryGib', 'guess'],
    ['minMemoryGb', 'minMemoryGib', 'guess'],
    ['osDiskSize', 'osDiskSizeGb', 'guess'],
    ['ipv6Range', 'ipv4Range', 'guess'],
    ['Unmanaged', 'Managed', 'guess'],
  ])('%s for %s is %s', (written, meant, expected) => {
    const { safe, isGuess } = certaintyOf(written, meant);
    expect(safe ? 'safe' : isGuess ? 'guess' : 'unsafe').toBe(expected);
  });

  it.each(['filters: { maxNics: 2 }', 'filters: { minMemoryMib: 4096 }', 'spotPercentge: 1\n  spotPercentag: 2'])(
    'neither renames nor removes %s in bulk',
    async (line) => {
      const tree = pool(group(line));
      expect(await offers(tree)).toContainEqual(expect.stringMatching(/^Rename to/));
      expect(await fixed(tree)).toEqual(tree);
    },
  );

  it('offers each allowed value where none is near, and applies none', async () => {
    const tree = { 'pool.yaml': `${manifest()}  deletionPolicy: Keep\n` };
    expect((await offers(tree)).sort()).toEqual(['Use Delete', 'Use Orphan']);
    expect(await fixed(tree)).toEqual(tree);
    const taint = { 'pool.yaml': manifest('nodeTaints: ["gpu=true:Never"]') };
    expect(await offers(taint)).toHaveLength(3);
    expect(await fixed(taint)).toEqual(taint);
  });

  it.each(['availabilityZones: "1,2"', 'availabilityZones: 3'])('does not take %s for one item', async (line) => {
    expect(await offers(pool(group(line)))).toEqual(['Make it a list of one item']);
  });
});

describe('what a fix keeps', () => {
  it('turns a field that became a list into that list, and keeps its block', async () => {
    const tree = (...lines: string[]) => ({
      ...AZURE_6,
      ...pool(cluster(...DEFAULT_POOL, 'webAppRouting:', ...lines)),
    });
    expect(await fixed(tree('  dnsZoneId: ${zone.id} # public'), false)).toEqual(
      tree('  dnsZoneIds:', '    - ${zone.id} # public'),
    );
  });

  it('keeps a block that a removal empties, and names a list that goes with its last item', async () => {
    const block = { ...AZURE_6, ...pool(cluster(...DEFAULT_POOL, 'workloadAutoscalerProfile: { nothingLikeIt: 1 }')) };
    expect((await preview(await fixed(block)))[0]!.args.workloadAutoscalerProfile).toEqual({});
    expect(await offers({ 'pool.yaml': manifest('nodeTaints: ["=:NoSchedule"]') })).toEqual([
      'Remove this taint (and nodeTaints, which that leaves empty)',
    ]);
  });

  it.each([
    [
      ['labels:', '  - a: b # first', '    # second', '    <<: *t'],
      ['labels:', '  a: b # first', '  # second', '  <<: *t'],
    ],
    [['tags: |- # billing', '  web'], ['tags: [web] # billing']],
    [['taints:', '  # why', '  <<: *t'], undefined],
  ])('leaves comments and merge keys in %j', async (before, after) => {
    const anchor = before[0] === 'taints:' ? '{ key: a, value: b, effect: NoSchedule }' : '{ c: d }';
    const tree = (lines: string[]) => pool(`x: &t ${anchor}\n${doks('size: c-2', ...lines)}`);
    expect(await fixed(tree(before), false)).toEqual(tree(after ?? ['taints:', '  # why', '  - <<: *t']));
  });

  it('wraps a constant where it is used', async () => {
    const tree = (tags: string) => ({
      'index.js': doksProgram(`size: "c-2", nodeCount: 1, taints: ${tags}`),
    });
    const taint = '{ key: "a", value: team /* ours */, effect: "NoSchedule" }';
    const typed = (text: string) => ({ 'index.ts': tree(text)['index.js'] });
    expect(await fixed(typed(taint), false)).toEqual(typed(`[${taint}]`));
  });

  it.each([
    [
      ['# dense', 'maxPods: 110 # the limit'],
      ['  # dense', '  maxPods: 110 # the limit'],
    ],
    [['vnetSubnetId: ${subnet.id}'], ['  vnetSubnetId: ${subnet.id}']],
    [
      ['nodeLabels: # for billing', '  team: web # ours'],
      ['  nodeLabels: # for billing', '    team: web # ours'],
    ],
  ])('moves %j with its comments', async (before, after) => {
    const tree = (...lines: string[]) => ({ ...AZURE_6, ...pool(cluster(...lines)) });
    expect(await fixed(tree(...before, ...DEFAULT_POOL))).toEqual(tree(...DEFAULT_POOL, ...after));
  });

  it('moves a secret as it is written, and does not drop it', async () => {
    const tree = (...lines: string[]) => ({ ...AZURE_6, ...pool(cluster(...DEFAULT_POOL, ...lines)) });
    const profile = ['windowsProfile:', '  adminUsername: admin'];
    expect(await fixed(tree('adminPassword: hunter2-Hunter2', ...profile))).toEqual(
      tree(...profile, '  adminPassword: hunter2-Hunter2'),
    );
  });

  it('moves an expression as it is written', async () => {
    const program = (outside: string, inside: string) => ({
      ...AZURE_6,
      '__main__.py': `import pulumi_azure as azure
PODS = 50
azure.containerservice.KubernetesCluster("aks",
    resource_group_name="rg", location="westeurope", dns_prefix="shop", identity={"type": "SystemAssigned"},${outside}
    default_node_pool={
        "name": "system",
        "vm_size": "Standard_D4s_v5",${inside}
    },
)
`,
    });
    expect(await fixed(program('\n    # dense\n    max_pods=PODS * 2,  # measured', ''))).toEqual(
      program('', '\n        # dense\n        "max_pods": PODS * 2,  # measured'),
    );
  });

  it.each([['# the operator reads this\n  nothingLikeIt: 1'], ['nothingLikeIt: 1 # the operator reads this']])(
    'does not remove %j in bulk, which would leave its comment to a neighbour',
    async (line) => {
      const tree = pool(doks(line, 'size: c-2'));
      expect(await offers(tree)).toContain('Remove nothingLikeIt');
      expect(await fixed(tree)).toEqual(tree);
    },
  );
});

describe('what a fix can not see', () => {
  const TAINT = '{ key: "gpu", value: "true", effect: "NoSchedule" }';
  const onlyDev = (text: string) => ({ ...stacks({ dev: 'shop:size: C-2' }), 'index.ts': text });

  it.each([
    ['const base = { size: config.require("size") };', '...base, nodeCount: 1'],
    ['const base = { size: "c-2", nodeCount: config.getNumber("count") ?? -1 };', '...base'],
  ])('does not override the config in %s', async (lead, args) => {
    const tree = onlyDev(withLead(lead, args)['index.ts']!);
    expect(await alarms(tree)).toHaveLength(1);
    expect((await fixed(tree))['index.ts']).toContain(`{ clusterId: "shop", ${args} }`);
  });

  it('does not override a parameter for all later callers', async () => {
    const tree = {
      'index.ts': `import * as digitalocean from "@pulumi/digitalocean";
function pool(extra: object) {
  new digitalocean.KubernetesNodePool("web", { clusterId: "shop", size: "c-2", ...extra });
}
pool({ nodeCount: -1 });`,
    };
    expect(await offers(tree)).toEqual([expect.stringContaining('(edits a shared constant)')]);
    expect(await fixed(tree)).toEqual(tree);
  });

  it.each([
    `[...(pulumi.getStack() === "dev" ? [${TAINT}] : []), ${TAINT}]`,
    `[${TAINT}, ${TAINT.replace(' }', ', ...config.getObject<object>("second") }')}]`,
  ])('keeps the second of %s', async (taints) => {
    const tree = onlyDev(doksProgram(`size: "c-2", nodeCount: 1, taints: ${taints}`));
    expect(await offers(tree)).toEqual(['Remove this taint']);
  });

  it('leaves args that other code reads, and fixes those that it only adds to', async () => {
    const program = (key: string, other: string) => ({
      'index.ts': `import * as digitalocean from "@pulumi/digitalocean";
const args: any = { clusterId: "shop", size: "c-2", ${key}: 1 };
${other}
new digitalocean.KubernetesNodePool("web", args);`,
    });
    const reader = program('nodeCoutn', 'export const count = args.nodeCoutn;');
    expect(await fixed(reader)).toEqual(reader);
    expect(await fixed(program('nodeCoutn', 'args.name = "web";'))).toEqual(program('nodeCount', 'args.name = "web";'));
  });

  it('leaves no Go variable unused when two fixes each take one of its uses', async () => {
    const call = (name: string) =>
      `\t\tdoks.NewKubernetesNodePool(ctx, "${name}", &doks.KubernetesNodePoolArgs{ClusterId: pulumi.String("shop"), Size: pulumi.String("c-2"), NodeCount: pulumi.Int(1), NothingLikeIt: first})\n`;
    const text = `package main

import (
\tdoks "github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"
\t"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
\tpulumi.Run(func(ctx *pulumi.Context) error {
\t\tfirst := 1
${call('a')}${call('b')}\t\treturn nil
\t})
}
`;
    const after = await fixed({ 'main.go': text, 'poolsense.yaml': 'providers: { digitalocean: 4.80.1 }\n' });
    expect(after['main.go']).toBe(text.replace('\t\tfirst := 1\n', '').replaceAll(', NothingLikeIt: first', ''));
  });

  it('does not move an entry out of a condition', async () => {
    const text = `${manifest()}  {{- if .Values.dense }}\n  maxPods: 110\n  {{- end }}\n`;
    expect(await alarms({ 'pool.yaml': text })).toHaveLength(1);
    expect(await offers({ 'pool.yaml': text })).not.toContainEqual(expect.stringContaining('Move'));
  });

  it.each(['tags: ""', 'tags: none', 'tags: "[a]"', 'tags: !!str web'])('does not wrap %s on save', async (line) => {
    const tree = pool(doks('size: c-2', line));
    expect(await alarms(tree)).toEqual(['error schema/wrong-type']);
    expect(await fixed(tree, false)).toEqual(tree);
  });

  it('does not hand a comment in mid-line to the next item', async () => {
    const taints = `[${TAINT}, /* again */ ${TAINT}, ${TAINT.replace('gpu', 'spot')}]`;
    const tree = { 'index.ts': doksProgram(`size: "c-2", nodeCount: 1, taints: ${taints}`) };
    expect(await offers(tree)).toEqual(['safe: Remove this taint']);
    expect(await fixed(tree)).toEqual(tree);
  });
});
