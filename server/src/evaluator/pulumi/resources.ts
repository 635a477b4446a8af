import { toArguments } from '../../catalog/arguments';
import { findCheckedType } from '../../catalog/types';
import type { Resource } from '../../model/resource';
import { emptyMap, type Entry, type Gap, newGap, unknown, type Value } from '../../model/value';
import { unknownFrom } from '../basics';
import { anyItems, concatItems, itemsOf, newDict, toList } from '../collections';
import type { Call, Deployed, External, Item, RuntimeValue, Site } from '../data';
import { DictBuilder, entriesOf } from '../dicts';
import { gapAt } from '../gaps';
import type { Interpreter } from '../interpreter';
import { Snapshot } from '../values';
import { camelCase, tokenOf } from './sdk';

/** A resource whose arguments are not final until the program has ended. */
export interface PendingResource {
  readonly resource: { -readonly [Key in keyof Resource]: Resource[Key] };
  readonly snapshot: Snapshot;
}

/** What a constructor is given. The options are a map, in any spelling. */
export interface ResourceInputs {
  readonly name?: Item;
  readonly args?: Item;
  readonly options?: Item;
}

/** Constructs a resource of any Pulumi package. Only those that the catalog has are recorded. */
export function declareResource(type: External, inputs: ResourceInputs, call: Call): Deployed {
  const { interpreter, span, calleeSpan: typeSpan } = call;
  const deployed = declareComponent(inputs.options?.value, call);
  const token = tokenOf(type.name);
  if (token === undefined) return deployed;

  const snapshot = new Snapshot(interpreter);
  const take = (item: Item | undefined): Value | undefined =>
    item || call.open ? snapshot.take(item ?? { value: unknownFrom(call, call.open), span: typeSpan }) : undefined;
  const args = take(inputs.args) ?? emptyMap(typeSpan);
  const transform = deployed.transforms || interpreter.transforms;
  const resource = {
    type: token,
    tool: 'pulumi' as const,
    span,
    typeSpan,
    name: take(inputs.name) ?? unknown('name', typeSpan, gapAt(call, call.named?.open, newGap('invalid', typeSpan))),
    args: transform ? unknown('transformed arguments', args.span, transform) : args,
    options: take(inputs.options) ?? emptyMap(typeSpan),
    notation: interpreter.semantics.notation(span.file),
    conditional: interpreter.isConditional,
    providerRange: type.providerRange,
  };
  interpreter.declarations.push({ resource, snapshot });
  return { ...deployed, resource };
}

/** A resource that matters only as a parent, or as a source of Outputs. */
export function declareComponent(options: RuntimeValue | undefined, at: Site): Deployed {
  return { kind: 'resource', origin: at.span, transforms: options !== undefined && transformsIn(options, at) };
}

/** A transform for the whole stack may rewrite the arguments of every later resource. */
export function registerTransform({ interpreter, span }: Site): RuntimeValue {
  interpreter.transforms ||= newGap('transform', span);
  return { kind: 'nothing', origin: span };
}

/** Later options win, but lists such as `ignoreChanges` are joined. */
export function mergeOptions(all: readonly RuntimeValue[], at: Site): RuntimeValue {
  const builder = new DictBuilder(at);
  for (const options of all) {
    const { entries, open } = entriesOf(options, at);
    const joined = new Map(entries);
    for (const [name, earlier] of builder.entries) {
      const later = entries.get(name);
      const added = later ? () => itemsOf(later.value, at) : open && (() => anyItems(open));
      if (earlier.value.kind !== 'list' || !added) continue;
      const value = toList(concatItems([earlier.value.cell.state, added()]), at);
      joined.set(name, { ...(later ?? earlier), value });
    }
    builder.spread({ kind: 'entries', entries: joined, open });
  }
  return newDict(at, builder.entries, builder.open, { isRecord: true });
}

function transformsIn(options: RuntimeValue, at: Site): Gap | false {
  const { entries } = entriesOf(options, at);
  const lists = ['transforms', 'transformations'].flatMap((name) => entries.get(name) ?? []);
  const isFilled = ({ value: list }: Item): boolean => {
    const { items, open } = itemsOf(list, at);
    return list.kind !== 'nothing' && (open !== false || items.length > 0);
  };
  const own = lists.find(isFilled);
  return own ? newGap('transform', own.span) : passesOnTransforms(entries.get('parent')?.value);
}

function passesOnTransforms(parent: RuntimeValue | undefined): Gap | false {
  if (parent?.kind === 'pointer') return passesOnTransforms(parent.read());
  if (parent?.kind === 'dict') return passesOnTransforms(parent.base);
  if (parent?.kind === 'either') return parent.options.map(passesOnTransforms).find(Boolean) ?? false;
  return parent?.kind === 'resource' && parent.transforms;
}

/** Gives every resource the schema's names, and notes the literals that fill sensitive fields. */
export function finishResources(interpreter: Interpreter): Resource[] {
  return interpreter.declarations.map(({ resource, snapshot }) => {
    for (const part of ['name', 'args', 'options'] as const) resource[part] = snapshot.withoutStale(resource[part]);
    const type = findCheckedType(resource.type);
    const { args, notation } = resource;
    const isCamel = notation.spelling === 'camel';
    const { catalog, secrets } = interpreter.world;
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
