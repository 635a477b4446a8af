import type { Fix } from '../../model/finding';
import { valueAt } from '../../model/value';
import type { Field } from '../engine/field';
import type { Tool } from './tool';

const POLICIES = { create: 'Create', update: 'Update', delete: 'Delete' };
/** What follows a field's name in that of an entry which supplies it: `vnetSubnetIdRef`. */
const REFERENCE = /(Refs?|Selector)$/;

export const CROSSPLANE: Tool = {
  title: 'Crossplane',
  does({ manifest }, action) {
    const deletion = manifest.get('spec.deletionPolicy');
    if (action === 'delete' && !deletion.isNot('Orphan')) return deletion.is('Orphan') ? false : undefined;
    const policies = manifest.get('spec.managementPolicies');
    if (policies.isAbsent || policies.items.some((policy) => policy.is('*', POLICIES[action]))) return true;
    return policies.json === undefined ? undefined : false;
  },
  importId: ({ nothing }) => nothing,
  fillsUnsetFields: true,

  ignoresChanges({ resource, path }) {
    const isIn = (section: string): boolean => valueAt(resource.manifest, ['spec', section, ...path]) !== undefined;
    return isIn('initProvider') && !isIn('forProvider');
  },
  howToIgnoreChanges: (field) => ({ advice: 'move it to initProvider', fix: moveToInitProvider(field) }),
  forcesReplacement: () => false,
  whenReplacementIsNeeded: 'refuses',
  deletesFirst: () => false,
  isProtected: () => false,

  formerNames: () => ({ known: [], isComplete: true }),
  namespaceOf: ({ manifest }) => manifest.get('metadata.namespace').stringOr(''),
  mergesEqualNames: true,
  hasOwnProvider: () => false,
  externalName: ({ manifest }) => manifest.get('metadata.annotations').child('crossplane.io/external-name'),
  autoName: () => undefined,

  suppliedBy(key, { entries }) {
    for (const [other, entry] of entries) {
      if (other.startsWith(key) && REFERENCE.exec(other)?.index === key.length) return entry;
    }
    return undefined;
  },
  isReference: ({ key }) => REFERENCE.test(key),
  referenceName: ({ parent, key }) => parent.child(`${key}Ref`).child('name'),
};

function moveToInitProvider(field: Field): Fix | undefined {
  const spec = field.owner.manifest.child('spec');
  const policies = spec.child('managementPolicies');
  // Late initialisation would copy the value back. Explicit policies override deletionPolicy, so they must match it.
  const deletion = spec.child('deletionPolicy').stringOr('Delete');
  const keepsPolicies = policies.json !== undefined && policies.items.every((one) => one.isNot('*', 'LateInitialize'));
  if (!keepsPolicies && !(policies.isAbsent && deletion)) return undefined;
  const wanted = ['Observe', 'Create', 'Update', ...(deletion === 'Delete' ? ['Delete'] : [])];
  const enforced = spec.get('forProvider', ...field.path);
  const initial = spec.get('initProvider', ...field.path);
  return {
    title: `Move ${field.name} to initProvider`,
    edits: [
      initial.isAbsent ? enforced.moveTo(initial) : enforced.remove(),
      ...(keepsPolicies ? [] : [policies.set(wanted)]),
    ],
  };
}
