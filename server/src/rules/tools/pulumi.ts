import { walk } from '../../model/value';
import type { Field } from '../engine/field';
import type { ResourceSet } from '../engine/resource-set';
import type { Tool } from './tool';

/** Stands for the random hex digits that end a generated name. */
const RANDOM_SUFFIX = 'a1b2c3d';

export const PULUMI: Tool = {
  title: 'Pulumi',
  does({ options }, action) {
    if (action === 'update') return true;
    const exception = options.child(action === 'create' ? 'import' : 'retainOnDelete');
    return exception.isOff ? true : exception.scalar === undefined ? undefined : false;
  },
  importId: ({ options }) => options.child('import'),
  fillsUnsetFields: false,

  ignoresChanges(field) {
    const list = field.owner.options.child('ignoreChanges');
    if (isListed(field, list)) return true;
    return list.isAbsent || list.json !== undefined ? false : undefined;
  },
  howToIgnoreChanges(field) {
    const options = field.owner.resource.options;
    const hasOptions = options.kind === 'map' && options.entries.size > 0;
    return {
      advice: `add it to ${field.owner.spell('ignoreChanges')}`,
      fix: { title: `Ignore changes to ${field.name}`, edits: [{ op: 'ignore-changes', at: field, hasOptions }] },
    };
  },
  forcesReplacement: (field) => isListed(field, field.owner.options.child('replaceOnChanges')),
  whenReplacementIsNeeded: 'replaces',
  deletesFirst({ options }) {
    const option = options.child('deleteBeforeReplace');
    return option.isOff ? false : option.isTrue || undefined;
  },
  isProtected: ({ options }) => options.child('protect').isTrue,

  formerNames({ options, resource }, mayInherit) {
    const known: string[] = [];
    // An alias is a name, a URN that ends in one, or a map that holds one.
    walk(resource.options, (value, [option]) => {
      if (option === 'aliases' && value.kind === 'scalar') known.push(String(value.value).split('::').at(-1) ?? '');
    });
    const aliases = options.child('aliases');
    const inherits = mayInherit && !options.child('parent').isAbsent;
    return { known, isComplete: (aliases.isAbsent || aliases.json !== undefined) && !inherits };
  },
  howToRename: 'add the old name to the aliases option',
  namespaceOf: () => '',
  mergesEqualNames: false,
  hasOwnProvider: ({ options }) => options.child('provider').isSet,
  externalName: () => undefined,
  autoName(name, separator) {
    const { owner } = name;
    const logical = owner.name.string;
    // An imported resource keeps the name that it has.
    if (!name.isAbsent || logical === undefined || !owner.isCreated) return undefined;
    return owner.resourceSet.once(hasDefaultNaming) ? `${logical}${separator}${RANDOM_SUFFIX}` : undefined;
  },

  suppliedBy: () => undefined,
  isReference: () => false,
  referenceName: ({ owner }) => owner.nothing,
};

function hasDefaultNaming({ stack }: ResourceSet): boolean {
  return !stack.open && !stack.config.has('pulumi:autonaming');
}

/** Whether one of the list's property paths, such as `nodePools[*].nodeCount`, names the field or one above it. */
function isListed({ path, owner }: Field, list: Field): boolean {
  const matches = (wanted: string, step: string): boolean => ['*', step, owner.spell(step)].includes(wanted);
  return list.items.some(({ string = '' }) => {
    const steps = [...string.matchAll(/\["([^"]*)"\]|[^.[\]]+/g)].map(([whole, quoted]) => quoted ?? whole);
    return (
      steps.length > 0 &&
      steps.length <= path.length &&
      steps.every((wanted, index) => matches(wanted, String(path[index])))
    );
  });
}
