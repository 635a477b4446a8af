import coerce from 'semver/functions/coerce';
import type { ChangeEffect } from '../../catalog/shape';
import type { Field } from '../engine/field';

/** Azure can't unset these, so azurerm replaces the resource. */
export const CLEARED_BY_REPLACING = ['drainTimeoutInMinutes', 'undrainableNodeBehavior'];

/** What a change does where that depends on the values or on the provider's release, and not only on the field. */
export function effectOf(before: Field, after: Field, recorded: ChangeEffect): ChangeEffect {
  const { type, tool } = after.owner;
  const isCluster = type.kind.endsWith('-cluster');
  if (tool.forcesReplacement(after)) return isCluster ? 'replaces-cluster' : 'replaces-pool';
  if (type.kind === 'doks-cluster' && after.path.join() === 'version')
    return isLower(after.string, before.string) ? 'replaces-cluster' : 'in-place';
  if (type.kind === 'doks-cluster' && after.key === 'ha') return before.isTrue ? 'refused' : 'in-place';
  if (type.provider !== 'azure' && type.provider !== 'crossplane-azure') return recorded;
  const isPoolField = !isCluster || after.path[0] === 'defaultNodePool';
  return isPoolField ? azurermPoolEffect(before, after, recorded) : azurermClusterEffect(before, after, recorded);
}

function azurermPoolEffect(before: Field, after: Field, recorded: ChangeEffect): ChangeEffect {
  const { type, major, version } = after.owner;
  const isDefaultPool = type.kind === 'aks-cluster';
  const replacement = isDefaultPool ? 'replaces-cluster' : 'replaces-pool';
  const isAzurerm3 = major === (type.provider === 'azure' ? 5 : 1);
  const { key } = after;

  if (key === 'osSku') {
    const isInPlace = [before, after].every((sku) => /^(Ubuntu|AzureLinux)/.test(sku.stringOr('Ubuntu') ?? ''));
    return isInPlace ? 'recycles-nodes' : isDefaultPool ? 'rotates' : replacement;
  }
  if (CLEARED_BY_REPLACING.includes(key)) {
    return before.isSet && (after.isAbsent || after.is(0, '')) ? replacement : 'in-place';
  }
  if (isAzurerm3 && (key === 'fipsEnabled' || key === 'messageOfTheDay')) return replacement;
  if (recorded !== 'rotates') return recorded;
  if (isAzurerm3 && key === 'kubeletDiskType') return 'in-place';
  const canRotate = isDefaultPool || !(isAzurerm3 || (type.provider === 'azure' && version.isBefore('6.16.0')));
  return canRotate ? 'rotates' : replacement;
}

function azurermClusterEffect(before: Field, after: Field, recorded: ChangeEffect): ChangeEffect {
  const replacesIf = (condition: boolean): ChangeEffect => (condition ? 'replaces-cluster' : 'in-place');
  switch (after.key) {
    case 'oidcIssuerEnabled':
      return replacesIf(before.isTrue && after.is(false));
    case 'podCidr':
    case 'podCidrs':
      return replacesIf(before.isFilled && after.isFilled);
    case 'networkPlugin':
      return replacesIf(before.isFilled && after.parent.child('networkPluginMode').isNot('overlay'));
    case 'networkPluginMode':
      return replacesIf(after.isNot('overlay'));
    case 'networkPolicy':
    case 'networkDataPlane':
    case 'ebpfDataPlane':
      return replacesIf(before.isFilled && after.isNot('cilium'));
    default:
      return recorded;
  }
}

/** Compares only as many parts as both have: `1.33` is not lower than `1.33.1-do.0`. */
function isLower(version: string | undefined, than: string | undefined): boolean {
  const [now, old] = [coerce(version), coerce(than)];
  if (!now || !old) return false;
  const hasPatch = /^\d+\.\d+\.\d+/.test(version ?? '');
  return now.minor < old.minor || (hasPatch && now.minor === old.minor && now.patch < old.patch);
}
