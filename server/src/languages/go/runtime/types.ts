import { newDict, newList, NO_SLOTS } from '../../../evaluator/collections';
import {
  builtin,
  type Class,
  type Closure,
  computed,
  type Datum,
  type Dict,
  type Item,
  itemAt,
  nothing,
  numberOf,
  present,
  type Site,
  type Slot,
  unknownFrom,
} from '../../../evaluator/data';
import { evaluate } from '../../../evaluator/expressions';
import { constant, type Expression } from '../../../evaluator/ir';
import { bind, findInClass } from '../../../evaluator/members';
import { isSdkEnum } from '../../../evaluator/pulumi/sdk';
import type { Scope } from '../../../evaluator/scope';

export type Basic = 'string' | 'int' | 'float' | 'bool';

/** A type as it is written. */
export type TypeSyntax = { readonly kind: 'named'; readonly name: Expression } | Structure;

type Structure =
  | { readonly kind: Basic | 'interface' | 'builder' | 'unknown' }
  | { readonly kind: 'slice' | 'map' | 'pointer'; readonly element: TypeSyntax }
  /** Without a length, its literal decides. */
  | { readonly kind: 'array'; readonly element: TypeSyntax; readonly length?: Expression }
  | { readonly kind: 'struct'; readonly fields: readonly Field[] }
  /** An SDK's `...Args` struct, whose fields are all nil until they are set. */
  | { readonly kind: 'arguments' };

export interface Field {
  readonly name: string;
  readonly type: TypeSyntax;
  readonly tag: string;
  readonly isEmbedded: boolean;
}

/** A type with its name looked up. `scope` is where the names inside it are. */
export type Type = Structure & { readonly scope: Scope; readonly methods?: Class };

export const BASIC_TYPES = new Map<string, Basic>([
  ['string', 'string'],
  ['bool', 'bool'],
  ['float32', 'float'],
  ['float64', 'float'],
  ...'int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64'.split(' ').map((name) => [name, 'int'] as const),
]);

const WRAPPERS = new Map<string, Basic>(
  Object.entries({ String: 'string', ID: 'string', Int: 'int', Float64: 'float', Bool: 'bool' } as const),
);
const MAX_LENGTH = 10_000;
const ZEROS = { string: '', int: 0, float: 0, bool: false };

/** What each name of a type stands for. */
const declarations = new WeakMap<Datum, { syntax: TypeSyntax; scope: Scope; methods: Class }>();
/** The types of zero values and literals, which decoding into them needs. */
const knownTypes = new WeakMap<Datum, Type>();

/** The value of a type's name. Calling it converts. */
export function declareType(syntax: TypeSyntax, scope: Scope, at: Site): Datum {
  const definition = { parents: [], members: [] };
  const methods: Class = { kind: 'class', definition, parents: [], members: newDict(at), origin: at.span };
  const name: Datum = builtin(
    (call) => convert(resolve({ kind: 'named', name: constant(name) }, scope), call.args[0]?.value, call),
    at,
  );
  declarations.set(name, { syntax, scope, methods });
  return name;
}

export function methodsOf(typeName: Datum | undefined): Class | undefined {
  return typeName && declarations.get(typeName)?.methods;
}

export function typeOf(datum: Datum): Type | undefined {
  return knownTypes.get(datum);
}

export function withType<T extends Datum>(datum: T, type: Type | undefined): T {
  if (type) knownTypes.set(datum, type);
  return datum;
}

export function resolve(syntax: TypeSyntax, scope: Scope): Type {
  if (syntax.kind !== 'named') return { ...syntax, scope };
  const name = evaluate(syntax.name, scope);
  if (name.kind === 'external' && isSdkEnum(name.name, scope.machine.world.catalog)) return { kind: 'string', scope };
  const declared = declarations.get(name);
  if (!declared)
    return { ...(name.kind === 'external' ? libraryType(name.name, name.isSdk) : { kind: 'unknown' }), scope };
  const type = resolve(declared.syntax, declared.scope);
  const hasOwnMethods = declared.methods.members.cell.state.slots.size > 0;
  return hasOwnMethods || !type.methods ? { ...type, methods: declared.methods } : type;
}

/** The SDKs name their types by what they hold. */
function libraryType(dottedName: string, isSdk = false): Structure {
  const name = dottedName.slice(dottedName.lastIndexOf('.') + 1);
  if (dottedName === 'strings.Builder') return { kind: 'builder' };
  if (!isSdk && !dottedName.startsWith('pulumi.')) return { kind: 'unknown' };
  if (name.endsWith('Array')) return { kind: 'slice', element: { kind: 'interface' } };
  if (name.endsWith('Map')) return { kind: 'map', element: { kind: 'interface' } };
  if (name.endsWith('Args')) return { kind: 'arguments' };
  if (/(Input|Option|^Resource)$/.test(name)) return { kind: 'interface' };
  return { kind: (isSdk ? undefined : WRAPPERS.get(name)) ?? 'unknown' };
}

export function zeroOf(type: Type, at: Site): Datum {
  switch (type.kind) {
    case 'string':
    case 'int':
    case 'float':
    case 'bool':
      return withType(conform(type, computed(ZEROS[type.kind], at)), type);
    case 'struct':
    case 'arguments':
      return newStruct(type, NO_SLOTS.slots, at);
    case 'array': {
      const items = zerosOf(type, type.length && numberOf(evaluate(type.length, type.scope)), at);
      return items ? withType(newList(at, items, false, { flavor: 'array' }), type) : unknownFrom(at);
    }
    case 'map':
      return withType({ ...nothing(at.span), zero: elementZero(type) }, type);
    case 'builder':
      return newList(at, [], false, { flavor: 'builder' });
    case 'unknown':
      return unknownFrom(at);
    default:
      return withType(nothing(at.span), type);
  }
}

/** The items of a new slice or array, if the count is known. */
export function zerosOf(
  type: Type & { element: TypeSyntax },
  length: number | undefined,
  at: Site,
): Item[] | undefined {
  if (length === undefined || length > MAX_LENGTH) return undefined;
  at.machine.spend(Math.max(length, 0));
  const element = resolve(type.element, type.scope);
  return Array.from({ length }, () => itemAt(at, zeroOf(element, at)));
}

function elementZero(type: Type & { element: TypeSyntax }): (at: Site) => Datum {
  return (at) => zeroOf(resolve(type.element, type.scope), at);
}

/** A struct with these fields, and the zero value in all others. */
export function newStruct(type: Type, given: ReadonlyMap<string, Slot>, at: Site, open = false): Dict {
  const slots = new Map(given);
  for (const { name, type: field } of type.kind === 'struct' && !open ? type.fields : []) {
    if (!slots.has(name)) slots.set(name, { ...itemAt(at, zeroOf(resolve(field, type.scope), at)), key: at.span });
  }
  return withType(newDict(at, slots, open, { isRecord: true, flavor: 'struct', type: type.methods }), type);
}

export function newMap(
  type: Type & { element: TypeSyntax },
  slots: ReadonlyMap<string, Slot>,
  at: Site,
  open = false,
): Dict {
  return withType(newDict(at, slots, open, { type: type.methods, zero: elementZero(type) }), type);
}

/** A whole number that is stored as a float divides as one, and a value of a named type gets its methods. */
export function conform(type: Type | { kind: Basic }, datum: Datum): Datum {
  const stored = datum.kind === 'scalar' && type.kind === 'float' ? { ...datum, isFloat: true } : datum;
  if (!('scope' in type) || !type.methods?.members.cell.state.slots.size) return stored;
  if (stored.kind === 'scalar') return { ...stored, member: { name: '', type: type.methods } };
  if (stored.kind === 'dict' && type.kind === 'map') return withType({ ...stored, type: type.methods }, type);
  return stored.kind === 'list' || stored.kind === 'nothing' ? withType({ ...stored }, type) : stored;
}

/** The datum, in the type that another has. */
export function sameTypeAs(model: Datum | undefined, datum: Datum): Datum {
  if (model?.kind !== 'scalar' || datum.kind !== 'scalar') return datum;
  return { ...datum, isFloat: datum.isFloat ?? model.isFloat, member: datum.member ?? model.member };
}

/** A method of a named scalar or slice. Structs and maps hold their own. */
export function methodOf(target: Datum, name: string, at: Site): Datum | undefined {
  const found = declaredMethod(target, name);
  return found && !found.definition.replacesReceiver ? bind(found, target, at) : undefined;
}

export function declaredMethod(target: Datum, name: string): Closure | undefined {
  const methods = target.kind === 'scalar' ? target.member?.type : typeOf(target)?.methods;
  const found = methods && findInClass(methods, name);
  return found?.kind === 'function' ? found : undefined;
}

/** `T(datum)`. A literal that it leaves as it is stays the origin. */
export function convert(type: Type | { kind: Basic }, datum: Datum | undefined, at: Site): Datum | undefined {
  const isBasic = type.kind in ZEROS;
  if (!datum || !isBasic) return datum && conform(type, copyOf(datum, at));
  if (datum.kind === 'unknown') return { ...datum, present: true };
  const code = type.kind === 'string' ? numberOf(datum) : undefined;
  if (code !== undefined && code > 0 && code < 128) return conform(type, computed(String.fromCharCode(code), at));
  if (datum.kind !== 'scalar' || (type.kind === 'string') !== (typeof datum.value === 'string'))
    return present(at, datum);
  const isCut = type.kind === 'int' && !Number.isInteger(datum.value);
  return conform(
    type,
    isCut ? computed(Math.trunc(Number(datum.value)), at) : { ...datum, isFloat: undefined, member: undefined },
  );
}

export function isStruct(datum: Datum | undefined): datum is Dict {
  return datum?.kind === 'dict' && datum.flavor === 'struct';
}

/** A struct or array is copied wherever it is stored or passed. */
export function copyOf(datum: Datum, at: Site): Datum {
  if (datum.kind === 'either') return { ...datum, options: datum.options.map((option) => copyOf(option, at)) };
  if (datum.kind === 'list' && datum.flavor === 'array') {
    const { items, open } = datum.cell.state;
    return withType({ ...datum, cell: newList(at, copyItems(items, at), open).cell }, typeOf(datum));
  }
  if (datum.kind !== 'dict' || datum.flavor !== 'struct') return datum;
  const { slots, open } = datum.cell.state;
  at.machine.spend(slots.size);
  const copies = new Map(Array.from(slots, ([name, slot]) => [name, { ...slot, value: copyOf(slot.value, at) }]));
  return withType({ ...datum, cell: newDict(at, copies, open).cell }, typeOf(datum));
}

export function copyItems(items: readonly Item[], at: Site): Item[] {
  return items.map((item) => {
    const value = copyOf(item.value, at);
    return value === item.value ? item : { ...item, value };
  });
}

/** The results of a function that has several. */
export function tupleOf(at: Site, ...values: readonly Datum[]): Datum {
  const items = values.map((value) => itemAt(at, value));
  return newList(at, items, false, { flavor: 'tuple' });
}

export function isTuple(datum: Datum): boolean {
  return datum.kind === 'either' ? datum.options.some(isTuple) : datum.kind === 'list' && datum.flavor === 'tuple';
}
