import { describe, expect, it } from 'vitest';
import { alarms, findings, fixed } from '../../support';
import { completions, hoverText } from '../../support/editing';

const program = (body: string) => ({ '__main__.py': `import pulumi\nimport pulumi_gcp as gcp\n\n${body}\n` });
const pool = (args: string) => `gcp.container.NodePool("web", cluster="shop", ${args})`;
const SCALING = 'gcp.container.NodePoolAutoscalingArgs';

describe('fixes', () => {
  it.each([
    pool('node_cuont=2'),
    pool('node_config={"machine_typ": "e2-standard-4"}'),
    pool('node_config=dict(machine_type="e2-standrd-4")'),
    pool('node_config={"spot": True} | {"machineType": ("e2-standrd-4")}'),
    pool(`autoscaling=${SCALING}(min_node_count=4, max_node_count=3)`),
    pool(`node_count=2, autoscaling=${SCALING}(min_node_count=1, max_node_count=3)`),
    `common = dict(node_count=2)\n${pool('autoscaling={"min_node_count": 1, "max_node_count": 3}, **common')}`,
    `gcp.container.NodePool("web", gcp.container.NodePoolArgs(cluster="shop", node_cuont=2))`,
    `LEAST = 4\n${pool('autoscaling={"min_node_count": LEAST, "max_node_count": 3}')}`,
  ])('settle %s', async (body) => {
    expect(await alarms(program(body))).not.toEqual([]);
    const after = await fixed(program(body));
    expect(await alarms(after)).toEqual([]);
  });

  it('a finding sits on the keyword, and speaks in its spelling', async () => {
    const [finding] = await findings(program(pool('node_cuont=2')));
    expect(finding).toMatchObject({ text: 'node_cuont', message: expect.stringContaining('node_count') });
    expect(finding!.fixes[0]!.after).toEqual(program(pool('node_count=2')));
  });
});

it('a completed keyword is one that the reader knows', async () => {
  const item = (await completions(program(pool('max_pods‸')))).find(({ label }) => label === 'max_pods_per_node');
  expect(item!.after).toContain('max_pods_per_node=');
});

it('hover tells a resolved value', async () => {
  const text = await hoverText(program(`SIZE = "e2-standard-4"\n${pool('node_config={"machine_type": SI‸ZE}')}`));
  expect(text).toMatch(/e2\\?-standard\\?-4/);
});
