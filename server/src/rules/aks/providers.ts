import type { Severity } from '../../model/finding';
import type { Pool } from '../engine/pool';
import type { Subject } from '../engine/subject';

function providerOf(declared: Pool | Subject): string {
  return ('owner' in declared ? declared.owner : declared).type.provider;
}

/** azure-native speaks to Azure's API directly. The other dialects go through the azurerm Terraform provider. */
export function isNative(declared: Pool | Subject): boolean {
  return providerOf(declared) === 'azure-native';
}

/** Of the dialects built on azurerm, only Pulumi's runs its schema validators. */
export function runsValidators(declared: Pool | Subject): boolean {
  return providerOf(declared) === 'azure';
}

/** For a limit in azurerm's schema. */
export function validatorSeverity(declared: Pool | Subject): Severity {
  return runsValidators(declared) ? 'error' : 'warning';
}

/** For a check in azurerm's code, which azure-native leaves to Azure. */
export function providerSeverity(declared: Pool | Subject): Severity {
  return isNative(declared) ? 'warning' : 'error';
}

/** The first major of the pool's provider that is built on azurerm 4. */
export function azurerm4Major(pool: Pool): number {
  return runsValidators(pool) ? 6 : 2;
}

export function isOnAzurerm4(pool: Pool): boolean {
  return !isNative(pool) && pool.owner.version.isAtLeast(`${azurerm4Major(pool)}.0.0`);
}
