import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../server/src/model/value';
import { subnetId } from '../../server/src/rules/azure-nodes/resource-ids';
import type { Example } from '../../server/src/rules/example';
import { oceanCluster, oceanGroup } from '../../server/src/rules/azure-nodes/ocean-examples';
import { alarms, findings, fixed, poolFile, preview } from '../support';
import { REFERENCE } from '../support/reported';

const OTHER = { type: 'random:RandomId', name: 'other', properties: {} };
const DNS = { localDnsProfiles: [{ mode: 'Required' }] };
const NOTHING = 'warning ocean/filters-match-nothing';

const alone = (args: JsonObject) => [OTHER, oceanGroup(args)];
const pair = (template: JsonObject, args: JsonObject) => [
  OTHER,
  oceanCluster(template, { name: 'shop' }),
  oceanGroup({ oceanId: '${shop.id}', ...args }),
];
const windows = (...timeWindows: string[]) => ({ scheduling: { shutdownHours: { isEnabled: true, timeWindows } } });
const cron = (cronExpression: string) =>
  oceanCluster({ scheduling: { tasks: [{ isEnabled: true, taskType: 'clusterRoll', cronExpression }] } });

/** The last resource's args once every fix is applied, which must leave nothing to report. */
async function mended(example: Example) {
  const tree = await fixed(poolFile(example));
  expect(await alarms(tree)).toEqual([]);
  return (await preview(tree)).at(-1)!.args;
}

describe('filters', () => {
  it.each<[JsonObject, string[]]>([
    [{ series: ['D v3'], diskPerformance: 'Premium' }, [NOTHING]],
    [{ series: ['Ds_V3'], diskPerformance: 'Standard' }, []],
    [{ series: ['Dsv5'], architectures: ['ARM64'] }, [NOTHING]],
    [{ series: ['Dasv5'], architectures: ['intel64'] }, [NOTHING]],
    [{ series: ['Dasv5'], architectures: ['amd64'] }, []],
    [{ series: ['Dsv5'], vmTypes: ['memoryOptimized'] }, [NOTHING]],
    [{ series: ['Ncas T4 v3'], gpuTypes: ['nvidia-a10'] }, [NOTHING]],
    [{ series: ['NCadsA100v4'], gpuTypes: ['nvidia-a10'] }, [NOTHING]],
    [{ series: ['NCsv3'], gpuTypes: ['nvidia-tesla-v100'] }, []],
    [{ series: ['NVadsA10v5'], minGpu: 0.25, maxGpu: 0.5 }, []],
    [{ series: ['Bs'], minVcpu: 20 }, []],
    [{ series: ['D v3'], excludeSeries: ['D'] }, []],
    [{ series: ['Dsv5', 'Dsv9'], minGpu: 1 }, []],
    [{ series: ['Dsv5', REFERENCE], minGpu: 1 }, []],
    [{ series: ['Dsv5'], excludeSeries: ['E'], minGpu: 1 }, [NOTHING]],
    [{ series: [], minVcpu: -1, maxVcpu: -1, maxGpu: 0 }, []],
    [{ minVcpu: 2, maxVcpu: 2, minMemoryGib: 4096 }, [NOTHING]],
    ...['nvidia-tesla-t4', 'nvidia-a10', 'nvidia-tesla-a100', 'nvidia-tesla-h100', 'amd-radeon-instinct-mi25'].map(
      (type): [JsonObject, string[]] => [{ gpuTypes: [type] }, []],
    ),
    [{ series: ['Dsv5'], excludeSeries: ['ds_v5'] }, ['warning ocean/series-included-and-excluded']],
  ])('judges %j', async (filters, expected) => {
    expect(await alarms(poolFile(alone({ filters })))).toEqual(expected);
  });

  it('names only the filters that conflict', async () => {
    const [found] = await findings(poolFile(alone({ filters: { minVcpu: 4, series: ['Dsv5'], minGpu: 1 } })));
    expect(found?.message).toBe('No known VM size passes series and minGpu together, so Ocean has nothing to launch.');
  });

  it('leaves crossed bounds to their own rule', async () => {
    expect(await alarms(poolFile(alone({ filters: { minVcpu: 8, maxVcpu: 4 } })))).not.toContain(NOTHING);
  });
});

describe('inheritance', () => {
  const FLOOR = { filters: { minVcpu: 4 } };
  const ENCRYPTED = { encryptionAtHost: true };
  it.each<[string, JsonObject, JsonObject, string[]]>([
    ['takes the OS', { osType: 'Windows', ...FLOOR }, DNS, ['error aks/local-dns-needs-linux']],
    ['takes the profile', { ...DNS, ...FLOOR }, { osType: 'Windows' }, ['error aks/local-dns-needs-linux']],
    ['overrides the OS', { osType: 'Windows', ...FLOOR }, { osType: 'Linux', ...DNS }, []],
    [
      'reports a fault of the template once',
      { osType: 'Windows', ...DNS, ...FLOOR },
      {},
      ['error aks/local-dns-needs-linux'],
    ],
    ['reports a missing floor once', DNS, { filters: { maxVcpu: 8 } }, ['warning aks/local-dns-needs-vcpus']],
    ['takes the floor', FLOOR, DNS, []],
    ['may merge filters', FLOOR, { ...DNS, filters: { maxVcpu: 8 } }, []],
    ['may replace filters', { filters: { minGpu: 1 } }, { filters: { series: ['Dsv5'] } }, []],
    ['lowers the floor', FLOOR, { ...DNS, filters: { minVcpu: 2 } }, ['warning aks/local-dns-needs-vcpus']],
    ['has an unknown floor', { filters: { minVcpu: REFERENCE } }, DNS, []],
    ['takes the sizes', { preferredVmSizes: ['Standard_D4s_v5'] }, ENCRYPTED, []],
    [
      'takes unfit sizes',
      { preferredVmSizes: ['Standard_D4_v3'] },
      ENCRYPTED,
      ['error aks/encryption-unsupported-size'],
    ],
    ['finds no sizes', {}, ENCRYPTED, ['warning ocean/encryption-needs-preferred-sizes']],
    ['takes the disk', { osDiskSizeGb: 64 }, { osType: 'Windows' }, ['warning ocean/os-disk-too-small']],
    [
      'reads -1 as unset',
      { osDiskSizeGb: 64 },
      { osType: 'Windows', osDiskSizeGb: -1 },
      ['warning ocean/os-disk-too-small'],
    ],
    [
      'takes the headroom mode',
      { autoscaler: { autoscaleHeadroom: { automatic: { isEnabled: true } } } },
      { headrooms: [{ cpuPerUnit: 500, numOfUnits: 1 }] },
      ['warning ocean/manual-headroom-ignored'],
    ],
  ])('%s', async (_, template, args, expected) => {
    expect(await alarms(poolFile(pair(template, args)))).toEqual(expected);
    await mended(pair(template, args));
  });

  it("keeps the cluster's other filters when it gives a group a floor", async () => {
    const { filters } = await mended(pair({ filters: { vmTypes: ['memoryOptimized'] } }, DNS));
    expect(filters).toEqual({ vmTypes: ['memoryOptimized'], minVcpu: 4 });
  });

  it('compares subnets with those of the cluster', async () => {
    const example = pair({ vnetSubnetIds: [subnetId('shop', 'a')] }, { podSubnetIds: [subnetId('office', 'b')] });
    expect(await alarms(poolFile(example))).toEqual(['warning ocean/subnets-span-vnets']);
  });
});

describe('values', () => {
  it.each<[JsonObject, string[]]>([
    [{ osDiskSizeGb: 0, maxPodsPerNode: -1, spotPercentage: -1, maxCount: 0, availabilityZones: ['0', '1'] }, []],
    [{ osDiskSizeGb: 31 }, ['warning ocean/os-disk-too-small']],
    [{ osDiskSizeGb: 32 }, []],
    [{ osDiskSizeGb: 2048 }, ['warning schema/out-of-range']],
    [{ osDiskSizeGb: 2049 }, ['error schema/out-of-range']],
    [{ drainingTimeout: -1 }, ['error schema/out-of-range']],
    [{ maxPodsPerNode: 0 }, ['error aks/max-pods-range']],
    [{ osType: 'linux' }, ['warning schema/invalid-value']],
    [{ osSku: 'Ubuntu2404' }, ['warning schema/invalid-value']],
    [{ linuxOsConfigs: [{ sysctls: [{}] }] }, ['error schema/out-of-range']],
    [{ taints: [{ key: 'team', value: '', effect: 'NoSchedule' }] }, []],
    [{ taints: [{ key: 'team', value: '', effect: 'PreferNoExecute' }] }, ['error k8s/taint-effect']],
    [
      { taints: [{ key: 'node.kubernetes.io/not-ready', value: '', effect: 'NoExecute' }] },
      ['warning ocean/reserved-taint'],
    ],
    [{ tags: { tagKey: 'env', tagValue: 'test' } }, ['warning ocean/key-value-map']],
    [{ labels: { key: 'env', value: 'test', team: 'shop' } }, []],
    [{ vnetSubnetIds: [subnetId('shop', 'a').toUpperCase(), REFERENCE], podSubnetIds: [subnetId('shop', 'b')] }, []],
    [{ encryptionAtHost: true, preferredVmSizes: [] }, ['warning ocean/encryption-needs-preferred-sizes']],
    [{ encryptionAtHost: true, preferredVmSizes: REFERENCE }, []],
    [{ updatePolicy: { shouldRoll: true } }, ['warning ocean/roll-needs-config']],
  ])('judges %j', async (args, expected) => {
    expect(await alarms(poolFile(alone(args)))).toEqual(expected);
  });
});

describe('schedules', () => {
  it.each([
    [['Fri:15:30-Sat:13:30', 'Sat:13:30-Mon:06:00'], undefined],
    [['Sat:20:00-Mon:06:00', 'Sun:08:00-Tue:01:00'], ['Sat:20:00-Tue:01:00']],
    [['Sun:08:00-Sun:09:00', 'Sat:20:00-Mon:06:00'], ['Sat:20:00-Mon:06:00']],
    [['sat:8:00 - Saturday:24:00'], ['Sat:08:00-Sun:00:00']],
  ])('mends the windows %j', async (given, expected = given) => {
    expect(await mended(alone(windows(...given)))).toMatchObject(windows(...expected));
  });

  it.each(['Fri:25:00-Sat:01:00', 'weekends', 'Fri:18:00'])('reports the window %s', async (window) => {
    expect(await alarms(poolFile(alone(windows(window))))).toEqual(['warning ocean/time-window-format']);
  });

  it.each([
    ['*/15 1-5,22 1 jan MON-FRI', undefined, undefined],
    ['* 1 * * *', 'info', 'Write "0 1 * * *"'],
    ['@daily', 'warning', 'Write "0 0 * * *"'],
    ['0 30 2 ? * SUN', 'warning', 'Write "30 2 * * SUN"'],
    ['0 30 2 ? * 1', 'warning', undefined],
    ['0 24 * * *', 'warning', undefined],
  ])('judges the cron expression %s', async (expression, severity, fix) => {
    const [found] = await findings(poolFile(cron(expression)));
    expect([found?.severity, found?.fixes[0]?.title]).toEqual([severity, fix]);
  });
});

describe('fixes', () => {
  it.each<[JsonObject, string[]]>([
    [{}, ['Standard_D4s_v5', 'Standard_D4ds_v5', 'Standard_D4as_v5']],
    [
      { minVcpu: 8, maxVcpu: 16, vmTypes: ['memoryOptimized'] },
      ['Standard_E8s_v5', 'Standard_E8ds_v5', 'Standard_E8as_v5'],
    ],
    [{ gpuTypes: ['nvidia-tesla-t4'], maxVcpu: 8 }, ['Standard_NC4as_T4_v3', 'Standard_NC8as_T4_v3']],
  ])('prefers sizes that encrypt and pass %j', async (filters, expected) => {
    expect((await mended(alone({ encryptionAtHost: true, filters }))).preferredVmSizes).toEqual(expected);
  });

  it('raises both bounds and swaps small sizes in one step', async () => {
    const args = { ...DNS, filters: { minVcpu: 2, maxVcpu: 2 }, preferredVmSizes: ['Standard_E2s_v5'] };
    const [found] = await findings(poolFile(alone(args)));
    expect((await preview(found!.fixes[0]!.after)).at(-1)?.args).toMatchObject({
      filters: { minVcpu: 4, maxVcpu: 4 },
      preferredVmSizes: ['Standard_E4s_v5'],
    });
  });

  it.each<JsonObject>([
    { ...DNS, filters: { maxVcpu: 2, maxMemoryGib: 4 } },
    { ...DNS, filters: { minVcpu: 8 }, preferredVmSizes: ['Standard_D2s_v5', 'Standard_D2s_v3'] },
    { ...DNS, encryptionAtHost: true, filters: { series: ['Dv3'], minGpu: 1, architectures: ['arm64'] } },
    { encryptionAtHost: true, filters: { series: ['Dv3'] }, preferredVmSizes: ['Standard_D4_v3'] },
    {
      osType: 'Windows',
      filters: { architectures: ['arm64'], series: ['Dpsv5'] },
      preferredVmSizes: ['Standard_D4ps_v5'],
    },
    { osType: 'Windows', osSku: 'Ubuntu', kubernetesVersion: '1.37', osDiskSizeGb: 30 },
    { labels: { key: 'my env', value: 'test' }, updatePolicy: { shouldRoll: true } },
  ])('settles %j', async (args) => {
    expect(await alarms(poolFile(alone(args)))).not.toEqual([]);
    await mended(alone(args));
  });
});
