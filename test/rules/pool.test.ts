import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { documentOf, examplesOf } from '../../server/src/rules/example';
import { aksPool, doksPool, eksGroup, scaledDoksPool } from '../../server/src/rules/pool/examples';
import { findings, fixed, poolFile, preview } from '../support';
import { REFERENCE, reported } from '../support/reported';

const VM = { vmSize: 'Standard_D4s_v5' };
const aksCluster = (pool: object) =>
  documentOf('azure:containerservice:KubernetesCluster', { defaultNodePool: { name: 'system', ...VM, ...pool } });
const nativePool = examplesOf('azure-native:containerservice:AgentPool', { ...VM, enableAutoScaling: true });
const crossplanePool = examplesOf('containerservice.azure.upbound.io/v1beta2/KubernetesClusterNodePool', {
  ...VM,
  kubernetesClusterIdRef: { name: 'shop' },
  autoScalingEnabled: true,
  minCount: 1,
  maxCount: 5,
});
const gkePool = examplesOf('gcp:container:NodePool', { cluster: 'shop' });
const gceGroup = examplesOf('gcp:compute:NodeGroup', { nodeTemplate: 'licensed', initialSize: 2 });
const oceanGroup = examplesOf('spotinst:azure:OceanNpVirtualNodeGroup', { oceanId: 'o-12345678' });
const inOcean = (cluster: object, group: object) => [
  documentOf('spotinst:azure:OceanNp', { ...cluster }, { name: 'shop' }),
  oceanGroup({ oceanId: '${shop.id}', ...group }),
];
const eksSized = (minSize: number, desiredSize: number, maxSize: number | string, options = {}) =>
  eksGroup({ scalingConfig: { minSize, desiredSize, maxSize } }, { options });
const ON = { autoScalingEnabled: true };

const REVERSED = ['error pool/min-exceeds-max'];
const bounds = (severity: string) => [`${severity} pool/autoscale-needs-bounds`];
const off = (severity: string) => [`${severity} pool/bounds-need-autoscale`];
const range = (severity: string) => [`${severity} pool/count-out-of-range`];
const fights = (severity: string) => [`${severity} pool/count-fights-autoscaler`];

describe('limits and counts', () => {
  it.each([
    ['AKS, reversed, with a count', aksPool({ ...ON, minCount: 5, maxCount: 2, nodeCount: 3 }), REVERSED],
    ['AKS, reversed and switched off', aksPool({ minCount: 5, maxCount: 2 }), off('error')],
    ['AKS, a maximum of 0', aksPool({ ...ON, minCount: 1, maxCount: 0 }), bounds('error')],
    ['AKS, no minimum', aksPool({ ...ON, maxCount: 3 }), []],
    ['AKS, limits of 0 while switched off', aksPool({ minCount: 0, maxCount: 0, nodeCount: 1 }), []],
    ['AKS, a count of 0', aksPool({ ...ON, minCount: 1, maxCount: 3, nodeCount: 0 }), []],
    ['AKS, a count above', aksPool({ ...ON, minCount: 1, maxCount: 3, nodeCount: 4 }), range('warning')],
    ['AKS, the old switch', aksPool({ enableAutoScaling: true, minCount: 1, maxCount: 3 }), []],
    ['AKS, an unknown switch', aksPool({ autoScalingEnabled: REFERENCE, minCount: 5, maxCount: 2 }), []],
    ['default pool, no minimum', aksCluster({ ...ON, maxCount: 3 }), bounds('error')],
    ['default pool, a count below', aksCluster({ ...ON, minCount: 2, maxCount: 3, nodeCount: 1 }), range('error')],
    ['azure-native, no maximum', nativePool({ minCount: 1, count: 1 }), bounds('warning')],
    ['azure-native, switched off', nativePool({ enableAutoScaling: false, maxCount: 3 }), off('warning')],
    ['Crossplane, an enforced count', crossplanePool({ nodeCount: 2 }), fights('info')],
    ['Crossplane, an initial count', crossplanePool({}, { spec: { initProvider: { nodeCount: 2 } } }), []],
    ['DigitalOcean, no limits', scaledDoksPool({}), bounds('warning')],
    ['DigitalOcean, no minimum', scaledDoksPool({ maxNodes: 3 }), bounds('info')],
    ['DigitalOcean, held at 0', scaledDoksPool({ minNodes: 0, maxNodes: 0 }), []],
    ['DigitalOcean, switched off', doksPool({ minNodes: 1, maxNodes: 3 }), off('warning')],
    ['DigitalOcean, a count above', scaledDoksPool({ minNodes: 1, maxNodes: 3, nodeCount: 4 }), range('warning')],
    ['GKE, per zone', gkePool({ autoscaling: { minNodeCount: 4, maxNodeCount: 3 } }), REVERSED],
    ['GKE, totals', gkePool({ autoscaling: { totalMinNodeCount: 4, totalMaxNodeCount: 3 } }), REVERSED],
    ['GKE, an unused pair', gkePool({ autoscaling: { minNodeCount: 1, maxNodeCount: 0, totalMaxNodeCount: 3 } }), []],
    ['GKE, no maximum', gkePool({ autoscaling: { minNodeCount: 1 } }), bounds('warning')],
    ['GKE, a count', gkePool({ nodeCount: 2, autoscaling: { maxNodeCount: 3 } }), fights('warning')],
    [
      'GKE, a count let go',
      gkePool({ nodeCount: 2, ignoreNodeCountChanges: true, autoscaling: { maxNodeCount: 3 } }),
      [],
    ],
    ['Compute Engine, no maximum', gceGroup({ autoscalingPolicy: { mode: 'ON' } }), bounds('error')],
    ['Compute Engine, off', gceGroup({ autoscalingPolicy: { mode: 'OFF' } }), []],
    [
      'Compute Engine, starts below',
      gceGroup({ autoscalingPolicy: { mode: 'ON', minNodes: 3, maxNodes: 5 } }),
      range('info'),
    ],
    ['EKS, reversed', eksSized(5, 3, 2), REVERSED],
    ['EKS, an unknown maximum', eksSized(5, 3, REFERENCE), []],
    ['EKS, room to scale', eksSized(0, 0, 3), fights('info')],
    ['EKS, an ignored count', eksSized(1, 2, 3, { ignoreChanges: ['scalingConfig.desiredSize'] }), []],
    ['Ocean, memory', oceanGroup({ filters: { minMemoryGib: 32, maxMemoryGib: 16 } }), REVERSED],
    ['Ocean, an unset maximum', oceanGroup({ minCount: 3, maxCount: -1 }), []],
    ['Ocean, an inherited maximum', inOcean({ maxCount: 2 }, { minCount: 3 }), REVERSED],
    ['Ocean, a fault in the template', inOcean({ minCount: 3, maxCount: 2 }, {}), REVERSED],
  ])('%s', async (_, example, expected) => {
    expect(await reported(example, 'pool')).toEqual(expected);
  });

  it('overrides an inherited limit in the group', async () => {
    const [cluster, group] = await preview(await fixed(poolFile(inOcean({ maxCount: 2 }, { minCount: 3 }))));
    expect([cluster?.args.maxCount, group?.args.maxCount]).toEqual([2, 3]);
  });

  it.each([
    ['Delete', true],
    ['Orphan', false],
  ])('keeps deletionPolicy %s when it moves a count to initProvider', async (deletionPolicy, deletes) => {
    const found = await findings(poolFile(crossplanePool({ nodeCount: 2 }, { spec: { deletionPolicy } })));
    const text = found.find(({ rule }) => rule.startsWith('pool/'))!.fixes[0]!.after['web.pool.yaml']!;
    const { spec } = parse(text);
    expect([spec.forProvider.nodeCount, spec.initProvider.nodeCount]).toEqual([undefined, 2]);
    expect(spec.managementPolicies).toEqual(['Observe', 'Create', 'Update', ...(deletes ? ['Delete'] : [])]);
  });
});

describe('sizes', () => {
  const gke = (machineType: string) => gkePool({ nodeConfig: { machineType } });
  it.each([
    [aksPool({ vmSize: 'standard_d4s_v5' }), undefined, undefined],
    [aksPool({ vmSize: 'D4s_v5' }), 'warning', 'Use Standard_D4s_v5'],
    [aksPool({ vmSize: 'Standard_D400s_v5' }), 'warning', 'Use Standard_D4s_v5'],
    [aksPool({ vmSize: 'Standard_D4s_v12' }), 'info', undefined],
    [oceanGroup({ preferredVmSizes: ['Standard_D4s_v5', 'Standard D8s v5'] }), 'warning', 'Use Standard_D8s_v5'],
    [eksGroup({ instanceTypes: ['m5.larg'] }), 'warning', 'Use m5.large'],
    [eksGroup({ instanceTypes: ['M5.Large'] }), 'warning', 'Use m5.large'],
    [eksGroup({ instanceTypes: ['m12g.large'] }), 'info', undefined],
    [gke('e2-standrad-4'), 'warning', 'Use e2-standard-4'],
    [gke('n2-custom-6-24576'), 'info', undefined],
    [gke('custom-4-8192-ext'), 'info', undefined],
    [doksPool({ size: 'gpu-h100x1-80g' }), 'warning', 'Use gpu-h100x1-80gb'],
    [doksPool({ size: 'gpu-mi325x1-256gb' }), 'info', undefined],
  ])('case %#', async (example, severity, fix) => {
    const found = (await findings(poolFile(example))).find(({ rule }) => rule === 'pool/unknown-size');
    expect([found?.severity, found?.fixes[0]?.title.replace(/ \(.*/, '')]).toEqual([severity, fix]);
  });
});

describe('import ids', () => {
  const UUID = '9d76f410-9284-4436-9633-4066852442c8';
  it.each([
    [doksPool, UUID, true],
    [doksPool, `do:kubernetes:${UUID}`, false],
    [eksGroup, 'shop:web', true],
    [eksGroup, 'web', false],
    [eksGroup, 'arn:aws:eks:eu-west-1:123456789012:nodegroup/shop/web/1a2b', false],
    [gceGroup, 'web', true],
    [gceGroup, 'projects/p/zones/us-east1-b/nodeGroups/web', true],
    [gceGroup, 'projects/p/regions/us-east1/nodeGroups/web', false],
    [gkePool, 'us-east1/shop/web', true],
    [gkePool, 'p/us-east1/shop/web', true],
    [gkePool, 'shop/web', false],
    [gkePool, 'projects/p/nodePools/web', false],
    [gkePool, REFERENCE, true],
  ])('case %#', async (make, id, isValid) => {
    expect(await reported(make({}, { options: { import: id } }), 'pool')).toEqual(
      isValid ? [] : ['error pool/import-id'],
    );
  });
});
