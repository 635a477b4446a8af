import type { Kind } from '../../catalog/resource-type';
import type { Pool } from '../engine/pool';

/** What decides how strictly a shared rule applies: the cloud, and on AKS the provider that stands before it. */
export type Platform =
  'ocean' | 'azurerm-default' | 'azurerm-extra' | 'azure-native' | 'doks' | 'gce' | 'gke-azure' | 'gke' | 'eks';

const PLATFORMS = {
  'ocean-cluster': 'ocean',
  'ocean-group': 'ocean',
  'aks-cluster': 'azurerm-default',
  'aks-pool': 'azurerm-extra',
  'doks-cluster': 'doks',
  'doks-pool': 'doks',
  'gce-group': 'gce',
  'gke-azure-pool': 'gke-azure',
  'gke-cluster': 'gke',
  'gke-pool': 'gke',
  'eks-group': 'eks',
} as const satisfies Partial<Record<Kind, Platform>>;
type PoolKind = keyof typeof PLATFORMS;

/** Every kind of resource that declares pools. */
export const POOL_KINDS = Object.keys(PLATFORMS) as readonly PoolKind[];

export function platformOf(pool: Pool): Platform {
  return pool.owner.type.provider === 'azure-native' ? 'azure-native' : PLATFORMS[pool.kind as PoolKind];
}
