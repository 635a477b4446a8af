import { expect, it } from 'vitest';
import { doksCluster } from '../../server/src/rules/doks/examples';
import { doksPool, scaledDoksPool } from '../../server/src/rules/pool/examples';
import { alarms, findings, poolFile } from '../support';
import { REFERENCE, reported } from '../support/reported';

const SYSTEM = { name: 'system', size: 's-2vcpu-4gb' };
const emptyCluster = doksCluster(
  { nodePool: { ...SYSTEM, autoScale: true, minNodes: 0, maxNodes: 3 } },
  { name: 'shop' },
);
const member = (nodeCount: number, name = 'web') => doksPool({ clusterId: '${shop.id}', nodeCount }, { name });

it.each([
  [
    'limits without a switch are one mistake',
    doksPool({ nodeCount: null, maxNodes: 3 }),
    ['warning pool/bounds-need-autoscale'],
  ],
  ['an explicit count of 0', doksPool({ nodeCount: 0 }), []],
  ['another pool keeps a node', [emptyCluster, member(1)], []],
  ['an untraced pool may keep a node', [emptyCluster, doksPool({ clusterId: REFERENCE })], []],
  ['no pool keeps a node', [emptyCluster, member(0)], ['info doks/scale-to-zero']],
  ['25 Droplets', [emptyCluster, member(22)], []],
  ['26 Droplets', [emptyCluster, member(23)], ['info doks/droplet-limit']],
  ['513 nodes', [emptyCluster, member(255), member(255, 'api')], ['warning doks/too-many-nodes']],
  ['GPU memory is not RAM', doksPool({ size: 'gpu-h100x1-80gb' }), []],
  [
    'an NVIDIA partition',
    doksPool({ size: 'gpu-h100x1-80gb', gpuPartitionMode: 'AMD_PARTITION_MODE_SPX_NPS1' }),
    ['warning doks/gpu-partition-mode'],
  ],
  ['an unknown partition mode', doksPool({ gpuPartitionMode: 'SPX' }), ['error doks/gpu-partition-mode']],
  ['an empty size', doksPool({ size: '' }), ['error doks/empty-field']],
  ['upper-case tags', doksPool({ tags: ['Team:Web_1'] }), []],
  ['an empty tag', doksPool({ tags: [''] }), ['error doks/tag-format']],
  ["a cluster's tag", doksCluster({ tags: ['terraform:default-node-pool'] }), ['warning doks/reserved-tag']],
  ['a looked-up version', doksCluster({ autoUpgrade: true, version: REFERENCE }), []],
  ['the latest version', doksCluster({ autoUpgrade: true }), []],
  [
    'a day in any case',
    doksCluster({ autoUpgrade: true, maintenancePolicy: { day: 'Sunday', startTime: '22:00' } }),
    [],
  ],
  [
    'both spellings of an expander',
    doksCluster({
      clusterAutoscalerConfigurations: [
        { expanders: ['least-waste', 'least_waste'], scaleDownUtilizationThreshold: 0.65 },
      ],
    }),
    [],
  ],
  ['a subnet without a length', doksCluster({ clusterSubnet: '10.100.0.0' }), ['error schema/invalid-value']],
])('%s', async (_, example, expected) => {
  expect(await reported(example, 'doks', 'pool', 'schema')).toEqual(expected);
});

it.each([
  ['4.42.0', 2],
  ['4.43.0', 1],
  ['4.44.0', 0],
  ['^4.30.0', 0],
])('counts of 0 under SDK %s', async (digitalocean, errors) => {
  const pools = [scaledDoksPool({ minNodes: 0, maxNodes: 3 }), doksPool({ nodeCount: 0 }, { name: 'api' })];
  expect(await alarms(poolFile(pools, { digitalocean }))).toEqual(
    Array(errors).fill('error doks/zero-needs-newer-sdk'),
  );
});

it('reports a cluster of 1,000 pools once', async () => {
  const pools = Array.from({ length: 1000 }, (_, index) => member(1, `pool${index}`));
  const found = await findings(poolFile([emptyCluster, ...pools]));
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('1,001 pools can reach 1,003 nodes')]);
});
