import type { Provider } from '../../catalog/providers';
import { upstreamVersion } from '../../catalog/upstream';
import type { Severity } from '../../model/finding';
import type { Pool } from '../engine/pool';
import type { Subject } from '../engine/subject';

function providerOf(declared: Pool | Subject): Provider {
  return ('owner' in declared ? declared.owner : declared).provider;
}

/** azure-native speaks to Azure's API directly. The others go through the azurerm Terraform provider. */
export function isNative(declared: Pool | Subject): boolean {
  return providerOf(declared).upstream === undefined;
}

/** Crossplane is built on azurerm too, but skips its schema's validators. */
export function runsValidators(declared: Pool | Subject): boolean {
  return providerOf(declared).runsValidators;
}

/** For a limit in azurerm's schema. */
export function validatorSeverity(declared: Pool | Subject): Severity {
  return runsValidators(declared) ? 'error' : 'warning';
}

/** For a check in azurerm's code, which azure-native leaves to Azure. */
export function providerSeverity(declared: Pool | Subject): Severity {
  return isNative(declared) ? 'warning' : 'error';
}

/** Only a pinned release counts, since a value that azurerm 4 dropped is itself a sign of azurerm 3. */
export function isOnAzurerm4({ owner: { provider, version } }: Pool): boolean {
  return provider.upstream === 'azurerm' && upstreamVersion(provider, version).isAtLeast('4.0.0');
}
