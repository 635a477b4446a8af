import type { Pool } from '../../engine/pool';
import { setting } from '../../fixes';
import type { Rule } from '../../rule';
import { aksPage } from '../../azure-nodes/sources';
import { eachAksPool } from './pools';
import { azurePool } from './examples';
import { resizing } from './fixes';

const EPHEMERAL = { vmSize: 'Standard_D4ds_v5', osDiskType: 'Ephemeral' };

export const DISK_RULES: readonly Rule[] = [
  {
    id: 'aks/ephemeral-unsupported-size',
    severity: 'error',
    summary: "The OS disk is ephemeral, but the VM size can't hold one.",
    why: "An ephemeral OS disk lives on the VM's local storage, which this size lacks. Azure refuses the pool.",
    source: aksPage('concepts-storage'),
    bad: azurePool({ ...EPHEMERAL, vmSize: 'Standard_D4s_v5' }),
    good: azurePool(EPHEMERAL),
    check: eachAksPool((pool, report) => {
      const type = pool.get('osDiskType');
      const machine = pool.machine();
      if (!isEphemeral(pool) || machine?.ephemeralOsDisk !== false) return;
      report({
        at: type,
        message: `${type.name} is Ephemeral, but ${machine.name} can't hold an ephemeral OS disk. Use Managed, or a size that can.`,
        related: [pool.get('size')],
        fixes: [setting(type, 'Managed'), resizing(pool)],
      });
    }),
  },
  {
    id: 'aks/ephemeral-disk-too-large',
    severity: 'warning',
    summary: "An ephemeral OS disk is larger than the VM size's local storage.",
    why: 'Azure refuses a disk that does not fit. It is a warning because the figures for local storage may be out of date.',
    source: aksPage('concepts-storage'),
    bad: azurePool({ ...EPHEMERAL, osDiskSizeGb: 256 }),
    good: azurePool({ ...EPHEMERAL, osDiskSizeGb: 128 }),
    check: eachAksPool((pool, report) => {
      const type = pool.get('osDiskType');
      const disk = pool.get('osDiskSize');
      const machine = pool.machine();
      const wanted = disk.number;
      const room = machine?.ephemeralOsDisk ? machine.ephemeralMaxGib : undefined;
      if (!isEphemeral(pool) || !machine || wanted === undefined || room === undefined || wanted <= room) return;
      report({
        at: disk,
        message: `${disk.name} is ${wanted}, but ${machine.name} holds an ephemeral OS disk of at most ${room} GiB.`,
        related: [type, pool.get('size')],
        fixes: [
          room >= (disk.shape?.minimum ?? 0) && setting(disk, Math.floor(room)),
          setting(type, 'Managed'),
          resizing(pool, ({ ephemeralMaxGib = 0 }) => ephemeralMaxGib >= wanted),
        ],
      });
    }),
  },
  {
    id: 'aks/ephemeral-deallocate',
    severity: 'error',
    summary: 'Nodes with an ephemeral OS disk are to be deallocated on scale-down.',
    why: 'A deallocated VM leaves its host, and an ephemeral disk stays behind. Azure refuses the combination.',
    source: aksPage('scale-down-mode'),
    bad: azurePool({ ...EPHEMERAL, scaleDownMode: 'Deallocate' }),
    good: azurePool({ ...EPHEMERAL, scaleDownMode: 'Delete' }),
    check: eachAksPool((pool, report) => {
      const type = pool.get('osDiskType');
      const mode = pool.fields.child('scaleDownMode');
      if (!isEphemeral(pool) || !mode.is('Deallocate')) return;
      report({
        at: mode,
        message: `${mode.name} Deallocate needs a Managed OS disk, but ${type.name} is Ephemeral.`,
        related: [type],
        fixes: [setting(mode, 'Delete'), setting(type, 'Managed')],
      });
    }),
  },
];

function isEphemeral(pool: Pool): boolean {
  return pool.get('osDiskType').is('Ephemeral');
}
