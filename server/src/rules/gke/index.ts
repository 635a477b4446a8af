import type { Rule } from '../rule';
import { CLUSTER_RULES } from './cluster';
import { DISK_RULES } from './disks';
import { IMAGE_RULES } from './images';
import { KUBELET_RULES } from './kubelet';
import { MACHINE_RULES } from './machines';
import { METADATA_RULES } from './metadata';
import { NAME_RULES } from './names';
import { NETWORK_RULES } from './network';
import { SCALING_RULES } from './scaling';
import { SYSTEM_RULES } from './system';
import { UPGRADE_RULES } from './upgrades';

export const GKE_RULES: readonly Rule[] = [
  ...NAME_RULES,
  ...SCALING_RULES,
  ...UPGRADE_RULES,
  ...NETWORK_RULES,
  ...MACHINE_RULES,
  ...IMAGE_RULES,
  ...DISK_RULES,
  ...METADATA_RULES,
  ...KUBELET_RULES,
  ...SYSTEM_RULES,
  ...CLUSTER_RULES,
];
