import { describe, expect, it } from 'vitest';
import { group, template } from '../../server/src/rules/gce/examples';
import { normalizeName } from '../../server/src/rules/google-cloud/names';
import { alarms, findings, fixed, poolFile, preview } from '../support';
import { REFERENCE } from '../support/reported';

const MIGRATE = { maintenancePolicy: 'MIGRATE_WITHIN_NODE_GROUP' };
const other = template({}, { name: 'other' });
const scaling = (mode: string, maxNodes = 6) => ({ autoscalingPolicy: { mode, minNodes: 0, maxNodes } });
const startingAt = (startTime: string) => group({ maintenanceWindow: { startTime } });
const gpus = (nodeType: string, acceleratorType: string, acceleratorCount: number) =>
  template({ nodeType, accelerators: [{ acceleratorType, acceleratorCount }] });

describe('valid groups and templates', () => {
  it.each([
    ['a size of 0', group({ initialSize: 0 })],
    ['an imported group with no size', group({ initialSize: null }, { options: { import: 'us-central1-a/web' } })],
    ['a window with an offset', startingAt('13:00-5')],
    ['a window without its leading zero', startingAt('8:00')],
    ['a migrating group that can grow', group({ ...MIGRATE, initialSize: 1, ...scaling('ONLY_SCALE_OUT') })],
    ['a migrating group of unknown mode', [other, group({ ...MIGRATE, ...scaling(REFERENCE) })]],
    ['a logical name of 55 characters', group({}, { name: 'a'.repeat(55) })],
    ['capitals in the logical name of a named group', group({ name: 'hosts' }, { name: 'myHosts' })],
    ['eight V100s given by URL', gpus('n1-node-96-624', 'zones/us-central1-a/acceleratorTypes/nvidia-tesla-v100', 8)],
    ['a GPU model that is not listed', gpus('n1-node-96-624', 'nvidia-next', 3)],
  ])('accepts %s', async (_, example) => {
    expect(await alarms(poolFile(example))).toEqual([]);
  });
});

describe('faults', () => {
  it.each([
    ['error gce/max-100', group({ initialSize: 101 })],
    ['error gce/window-start', startingAt('04:30')],
    ['warning gce/window-start', startingAt('4am')],
    ['warning gce/name', group({}, { name: 'a'.repeat(56) })],
    ['warning gce/name', template({}, { name: 'myTemplate' })],
    ['error gce/name', template({ name: 'hosts-' })],
    ['warning gce/migrate-needs-two-nodes', group({ ...MIGRATE, initialSize: 1, ...scaling('ONLY_SCALE_OUT', 1) })],
    ['warning gce/node-type-missing', template({ nodeType: null })],
    ['error gce/flexibility-empty', template({ nodeTypeFlexibility: {} })],
    ['warning gce/gpu-count', gpus('g2-node-96-384', 'nvidia-l4', 4)],
    ['warning gce/gpu-count', gpus('n2-node-80-640', 'nvidia-tesla-t4', 4)],
    ['error schema/invalid-value', template({ serverBinding: { type: 'RESTART_NODE_ON_MINIMAL_SERVER' } })],
    ['error schema/unknown-field', group({ initialSize: null, size: 2 })],
  ])('reports and fixes %s (%#)', async (alarm, example) => {
    expect(await alarms(poolFile(example))).toEqual([alarm]);
    expect(await alarms(await fixed(poolFile(example)))).toEqual([]);
  });

  it('reports scaling in once when both the group and its template forbid it', async () => {
    const bound = template({ serverBinding: { type: 'RESTART_NODE_ON_MINIMAL_SERVERS' } }, { name: 'bound' });
    const tree = poolFile([bound, group({ nodeTemplate: '${bound.id}', ...MIGRATE, ...scaling('ON') })]);
    expect(await alarms(tree)).toEqual(['error gce/migrate-needs-scale-out']);
  });

  it('offers a migrating group only the mode that it may have', async () => {
    const found = await findings(poolFile(group({ ...MIGRATE, autoscalingPolicy: { minNodes: 2, maxNodes: 6 } })));
    const { fixes } = found.find(({ rule }) => rule === 'gce/autoscale-needs-mode')!;
    expect(fixes.map(({ title }) => title)).toEqual(['Set mode to ONLY_SCALE_OUT']);
  });

  it('moves a late window to midnight', async () => {
    const [resource] = await preview(await fixed(poolFile(startingAt('23:00'))));
    expect(resource!.args.maintenanceWindow).toEqual({ startTime: '00:00' });
  });
});

it.each([
  ['backendWorkers', 'backend-workers'],
  ['Café_pool ', 'cafe-pool'],
  ['2nd', 'pool-2nd'],
  ['池', 'pool'],
  ['a-very-long-name-cut-here', 'a-very-long-name'],
])('normalizes the name %s', (name, valid) => {
  expect(normalizeName(name, 17)).toBe(valid);
});
