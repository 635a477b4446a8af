import type { Field } from '../engine/field';
import { removal } from '../fixes';
import { SOURCES } from '../google-cloud/sources';
import type { Rule } from '../rule';
import { nodes } from './examples';
import { clusterArgs, eachNodeConfig, isPositive, machineChoice } from './pools';

const HYPERDISK = 'hyperdisk-balanced';
const HYPERDISK_ONLY_SERIES = ['c4', 'c4a', 'c4d', 'n4', 'n4a', 'n4d'];
const OLD_AND_NEW_NAMES = [
  ['diskSizeGb', 'bootDisk.sizeGb'],
  ['diskType', 'bootDisk.diskType'],
] as const;
const secondaryBootDisks = [{ diskImage: 'global/images/models', mode: 'CONTAINER_IMAGE_CACHE' }];

/** The fields that ask for a Persistent Disk to boot from. */
function persistentDiskTypes(config: Field): Field[] {
  return [config.get('bootDisk.diskType'), config.child('diskType')].filter(({ string }) => string?.startsWith('pd-'));
}

export const DISK_RULES: readonly Rule[] = [
  {
    id: 'gke/boot-disk-mismatch',
    severity: 'error',
    summary: '`diskSizeGb` or `diskType` disagrees with `bootDisk`.',
    why: 'They are the old and new names of the same settings, and must match where both are given.',
    source: SOURCES.clusterDocs,
    bad: nodes({ diskSizeGb: 100, bootDisk: { sizeGb: 200 } }),
    good: nodes({ bootDisk: { sizeGb: 200 } }),
    check: eachNodeConfig((config, report) => {
      for (const [oldName, newName] of OLD_AND_NEW_NAMES) {
        const older = config.get(oldName);
        const newer = config.get(newName);
        if (older.scalar === undefined || newer.scalar === undefined || older.is(newer.scalar)) continue;
        report({
          at: older,
          message: `${older.name} is ${older.shown}, but ${newer.parent.name}.${newer.name} is ${newer.shown}, and they set the same thing. Keep ${newer.parent.name} alone.`,
          related: [newer],
          fixes: [removal(older)],
        });
      }
    }),
  },
  {
    id: 'gke/hyperdisk-only',
    severity: 'warning',
    summary: 'A machine series that only takes Hyperdisk has a Persistent Disk to boot from.',
    why: "C4, C4A, C4D, N4, N4A and N4D VMs can't attach `pd-` disks, so the nodes fail to start.",
    source: 'https://github.com/hashicorp/terraform-provider-google/issues/20247',
    bad: nodes({ machineType: 'n4-standard-4', diskType: 'pd-balanced' }),
    good: nodes({ machineType: 'n4-standard-4', diskType: HYPERDISK }),
    check: eachNodeConfig((config, report) => {
      const types = persistentDiskTypes(config);
      const [type] = types;
      const machine = machineChoice(config);
      if (!type || !machine || !HYPERDISK_ONLY_SERIES.includes(machine.series)) return;
      report({
        at: type,
        message: `${type.name} is ${type.shown}, but ${machine.shown} only takes Hyperdisk. Use ${HYPERDISK}.`,
        related: [machine.field],
        fixes: [{ title: `Use ${HYPERDISK}`, edits: types.map((field) => field.set(HYPERDISK)) }],
      });
    }),
  },
  {
    id: 'gke/provisioning-needs-hyperdisk',
    severity: 'warning',
    summary: 'IOPS or throughput is provisioned for a boot disk that is not Hyperdisk.',
    why: 'Only `hyperdisk-balanced` lets you choose its performance. That of a Persistent Disk follows from its size.',
    source: SOURCES.clusterDocs,
    bad: nodes({ machineType: 'c3-standard-4', bootDisk: { diskType: 'pd-ssd', provisionedIops: 5000 } }),
    good: nodes({ machineType: 'c3-standard-4', bootDisk: { diskType: HYPERDISK, provisionedIops: 5000 } }),
    check: eachNodeConfig((config, report) => {
      const [type] = persistentDiskTypes(config);
      const given = ['provisionedIops', 'provisionedThroughput']
        .map((key) => config.get('bootDisk', key))
        .filter(isPositive);
      const [first] = given;
      if (!type || !first) return;
      report({
        at: first,
        message: `${first.name} only applies to ${HYPERDISK}, but ${type.name} is ${type.shown}.`,
        related: [type, ...given],
        fixes: [removal(...given)],
      });
    }),
  },
  {
    id: 'gke/secondary-disk-needs-streaming',
    severity: 'warning',
    summary: 'A pool has `secondaryBootDisks` without image streaming.',
    why: "Secondary boot disks only work with `gcfsConfig` enabled, on the pool or in the cluster's `nodePoolDefaults`.",
    source: SOURCES.clusterDocs,
    bad: nodes({ secondaryBootDisks, gcfsConfig: { enabled: false } }),
    good: nodes({ secondaryBootDisks, gcfsConfig: { enabled: true } }),
    check: eachNodeConfig((config, report, pool) => {
      const disks = config.child('secondaryBootDisks');
      const own = config.get('gcfsConfig.enabled');
      if (!disks.isFilled) return;
      const streaming = own.orElse(clusterArgs(pool)?.get('nodePoolDefaults.nodeConfigDefaults.gcfsConfig.enabled'));
      if (!streaming.isOff) return;
      report({
        at: disks,
        message: `${disks.name} only work with image streaming. Enable ${own.parent.name}.`,
        related: [streaming],
        fixes: [{ title: `Enable ${own.parent.name}`, edits: [own.set(true)] }],
      });
    }),
  },
];
