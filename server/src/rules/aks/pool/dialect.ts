import type { Field } from '../../engine/field';
import type { Pool } from '../../engine/pool';
import { type Check, eachPool, type Report } from '../../rule';

export function eachAksPool(run: (pool: Pool, report: Report) => void): Check {
  return eachPool(['aks-cluster', 'aks-pool'], run);
}

/** azure-native speaks to Azure's API directly. The other dialects go through the azurerm Terraform provider. */
export function isNative(pool: Pool): boolean {
  return pool.owner.type.provider === 'azure-native';
}

/** Of the dialects built on azurerm, only Pulumi's runs its schema validators. */
export function runsValidators(pool: Pool): boolean {
  return pool.owner.type.provider === 'azure';
}

/** azurerm's `defaultNodePool`, which is always a System pool of regular Linux VMs. */
export function isDefaultPool(pool: Pool): boolean {
  return pool.isInline && !isNative(pool);
}

export function isSystem(pool: Pool): boolean {
  return isDefaultPool(pool) || pool.get('mode').is('System');
}

export function isWindows(pool: Pool): boolean {
  return pool.get('osType').is('Windows');
}

export function isSpot(pool: Pool): boolean {
  return pool.get('priority').is('Spot');
}

/** The child of a block that this dialect has, out of two names for it. */
export function childNamed(block: Field, azurerm: string, native: string): Field {
  return block.child(block.owner.type.provider === 'azure-native' ? native : azurerm);
}
