import { removal, setting } from '../fixes';
import { eachPool, eachResource, type Rule } from '../rule';
import { group } from './examples';
import { SOURCES } from '../google-cloud/sources';

export const MIGRATE = 'MIGRATE_WITHIN_NODE_GROUP';

const WINDOW_HOURS = 4;
const WINDOW_STARTS = '00:00, 04:00, 08:00, 12:00, 16:00 or 20:00';

/** Hours since midnight, for a time with no offset from UTC. */
function parseTime(text: string): number | undefined {
  const match = /^(\d{1,2}):([0-5]\d)(?::00)?Z?$/.exec(text);
  return match ? Number(match[1]) + Number(match[2]) / 60 : undefined;
}

export const MAINTENANCE_RULES: readonly Rule[] = [
  {
    id: 'gce/migrate-needs-two-nodes',
    severity: 'warning',
    summary: 'A group that migrates VMs within itself has fewer than 2 nodes.',
    why: 'Compute Engine keeps 1 node in every 20 empty to migrate to, which leaves a group of one with nowhere to run VMs. An autoscaled group is judged by its maximum.',
    source: SOURCES.soleTenancy,
    bad: group({ maintenancePolicy: MIGRATE, initialSize: 1 }),
    good: group({ maintenancePolicy: MIGRATE, initialSize: 2 }),
    check: eachPool(['gce-group'], (pool, report) => {
      const maintenance = pool.fields.child('maintenancePolicy');
      const autoscaled = pool.isAutoscaled;
      if (!maintenance.is(MIGRATE) || autoscaled === undefined) return;
      const size = pool.get(autoscaled ? 'max' : 'count');
      if (!size.is(0, 1)) return;
      report({
        at: size,
        message: `${size.name} is ${size.shown}, but ${MIGRATE} keeps one node empty to migrate to, so it needs at least 2.`,
        related: [maintenance],
        fixes: [setting(size, 2)],
      });
    }),
  },
  {
    id: 'gce/window-with-migrate',
    severity: 'warning',
    summary: 'A group that migrates VMs within itself has a `maintenanceWindow`.',
    why: 'Compute Engine does not support maintenance windows with `MIGRATE_WITHIN_NODE_GROUP`, so maintenance can start at any time.',
    source: SOURCES.soleTenancy,
    bad: group({ maintenancePolicy: MIGRATE, maintenanceWindow: { startTime: '04:00' } }),
    good: group({ maintenancePolicy: MIGRATE }),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const maintenance = args.child('maintenancePolicy');
      const window = args.child('maintenanceWindow');
      if (!maintenance.is(MIGRATE) || !window.isSet) return;
      report({
        at: window,
        message: `${window.name} is not supported with ${MIGRATE}. Remove it, or choose another ${maintenance.name}.`,
        related: [maintenance],
        fixes: [removal(window)],
      });
    }),
  },
  {
    id: 'gce/window-start',
    severity: 'error',
    summary: 'A maintenance window starts at a time that Compute Engine does not offer.',
    why: `A window starts at ${WINDOW_STARTS} UTC. A time with an offset, such as \`13:00-5\`, is not checked. Text that Poolsense can't read as a time is a warning.`,
    source: SOURCES.computeApi,
    bad: group({ maintenanceWindow: { startTime: '03:00' } }),
    good: group({ maintenanceWindow: { startTime: '04:00' } }),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const start = args.get('maintenanceWindow.startTime');
      const text = start.string;
      if (text === undefined || /\d ?[+-]\d/.test(text)) return;
      const hours = parseTime(text);
      const slot = (Math.round((hours ?? 0) / WINDOW_HOURS) * WINDOW_HOURS) % 24;
      if (slot === hours) return;
      const nearest = `${String(slot).padStart(2, '0')}:00`;
      report({
        at: start,
        severity: hours === undefined ? 'warning' : 'error',
        message: `${start.name} is ${start.shown}, but a window can only start at ${WINDOW_STARTS} UTC.`,
        fixes: [{ title: `Start at ${nearest}`, edits: [start.set(nearest)] }],
      });
    }),
  },
];
