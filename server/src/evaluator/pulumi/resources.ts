import { toArguments } from '../../catalog/arguments';
import { findCheckedType } from '../../catalog/types';
import type { Resource } from '../../model/resource';
import { emptyMap, type Entry, unknown, type Value } from '../../model/value';
import { ANY_ITEMS, itemsOf, newDict, newList } from '../collections';
import { type Call, type Datum, type Deployed, type External, type Item, type Site, unknownFrom } from '../data';
import type { Machine } from '../machine';
import { SlotsBuilder, slotsOf } from '../maps';
import { Snapshot } from '../values';
import { camelCase, tokenOf } from './sdk';

/** A resource whose arguments are not final until the program has ended. */
export interface Declaration {
  readonly resource: { -readonly [Key in keyof Resource]: Resource[Key] };
  readonly snapshot: Snapshot;
}

/** What a constructor is given. The options are a map, in any spelling. */
export interface Inputs {
  readonly name?: Item;
  readonly args?: Item;
  readonly options?: Item;
}

/** Constructs a resource of any Pulumi package. Only those that the catalog has are recorded. */
export function declareResource(type: External, inputs: Inputs, call: Call): Deployed {
  const { machine, span, calleeSpan: typeSpan } = call;
  const deployed = declareComponent(inputs.options?.value, call);
  const token = tokenOf(type.name);
  if (token === undefined) return deployed;

  const snapshot = new Snapshot(machine);
  const take = (item: Item | undefined): Value | undefined =>
    item || call.open ? snapshot.take(item ?? { value: unknownFrom(call), span: typeSpan }) : undefined;
  const args = take(inputs.args) ?? emptyMap(typeSpan);
  const resource = {
    type: token,
    tool: 'pulumi' as const,
    span,
    typeSpan,
    name: take(inputs.name) ?? unknown('name', typeSpan),
    args: deployed.transforms || machine.transforms ? unknown('transformed arguments', args.span) : args,
    options: take(inputs.options) ?? emptyMap(typeSpan),
    notation: machine.dialect.notation(span.file),
    conditional: machine.isConditional,
    providerRange: type.providerRange,
  };
  machine.declarations.push({ resource, snapshot });
  return { ...deployed, resource };
}

/** A resource that matters only as a parent, or as a source of Outputs. */
export function declareComponent(options: Datum | undefined, at: Site): Deployed {
  return { kind: 'resource', origin: at.span, transforms: options !== undefined && hasTransforms(options, at) };
}

/** A transform for the whole stack may rewrite the arguments of every later resource. */
export function registerTransform({ machine, span }: Site): Datum {
  machine.transforms = true;
  return { kind: 'nothing', origin: span };
}

/** Later options win, but lists such as `ignoreChanges` are joined. */
export function mergeOptions(all: readonly Datum[], at: Site): Datum {
  const builder = new SlotsBuilder(at);
  for (const options of all) {
    const { slots, open } = slotsOf(options, at);
    const joined = new Map(slots);
    for (const [name, earlier] of builder.slots) {
      const later = slots.get(name);
      if (earlier.value.kind !== 'list' || (!later && !open)) continue;
      const [first, second] = [itemsOf(earlier.value, at), later ? itemsOf(later.value, at) : ANY_ITEMS];
      const value = newList(at, [...first.items, ...second.items], first.open || second.open);
      joined.set(name, { ...(later ?? earlier), value });
    }
    builder.spread({ kind: 'slots', slots: joined, open });
  }
  return newDict(at, builder.slots, builder.open, { isRecord: true });
}

function hasTransforms(options: Datum, at: Site): boolean {
  const { slots } = slotsOf(options, at);
  const lists = ['transforms', 'transformations'].flatMap((name) => slots.get(name)?.value ?? []);
  const isFilled = (list: Datum): boolean => {
    const { items, open } = itemsOf(list, at);
    return list.kind !== 'nothing' && (open || items.length > 0);
  };
  return lists.some(isFilled) || passesOnTransforms(slots.get('parent')?.value);
}

function passesOnTransforms(parent: Datum | undefined): boolean {
  if (parent?.kind === 'pointer') return passesOnTransforms(parent.read());
  if (parent?.kind === 'dict') return passesOnTransforms(parent.base);
  if (parent?.kind === 'either') return parent.options.some(passesOnTransforms);
  return parent?.kind === 'resource' && parent.transforms;
}

/** Gives every resource the schema's names, and notes the literals that fill sensitive fields. */
export function finishResources(machine: Machine): Resource[] {
  return machine.declarations.map(({ resource, snapshot }) => {
    snapshot.dropStale();
    const type = findCheckedType(resource.type);
    const { args, notation } = resource;
    const isCamel = notation.spelling === 'camel';
    const { catalog, secrets } = machine.world;
    const named = type || isCamel ? args : withCamelKeys(args);
    resource.args = toArguments(named, type && catalog.schema(type).args, notation.spelling, secrets);
    if (!isCamel) resource.options = withCamelKeys(resource.options);
    return resource;
  });
}

function withCamelKeys(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(withCamelKeys) };
  if (value.kind !== 'map') return value;
  const entries = Array.from(value.entries, ([written, entry]): [string, Entry] => {
    const key = camelCase(written);
    return [key, /^(tags|labels)$/.test(key) ? entry : { ...entry, value: withCamelKeys(entry.value) }];
  });
  return { ...value, entries: new Map(entries) };
}
