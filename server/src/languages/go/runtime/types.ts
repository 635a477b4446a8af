import { newDict, newList, NO_SLOTS } from '../../../evaluator/collections';
import {
  builtin,
  type Class,
  computed,
  type Datum,
  type Dict,
  itemAt,
  nothing,
  present,
  type Site,
  type Slot,
  unknownFrom,
} from '../../../evaluator/data';
import { evaluate } from '../../../evaluator/expressions';
import type { Expression } from '../../../evaluator/ir';
import type { Scope } from '../../../evaluator/scope';

export type Basic = 'string' | 'int' | 'float' | 'bool';

/** A type as it is written. */
export type TypeSyntax = { readonly kind: 'named'; readonly name: Expression } | Structure;

type Structure =
  | { readonly kind: Basic | 'interface' | 'unknown' }
  | { readonly kind: 'slice' | 'array' | 'map' | 'pointer'; readonly element: TypeSyntax }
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
const ZEROS = { string: '', int: 0, float: 0, bool: false };

/** What each name of a type stands for. */
const declarations = new WeakMap<Datum, { syntax: TypeSyntax; scope: Scope; methods: Class }>();
/** The types of zero values and literals, which decoding into them needs. */
const knownTypes = new WeakMap<Datum, Type>();
const selfPrinting = new WeakSet<Datum>();

/** The value of a type's name. Calling it converts. */
export function declareType(syntax: TypeSyntax, scope: Scope, at: Site): Datum {
  const definition = { parents: [], members: [] };
  const methods: Class = { kind: 'class', definition, parents: [], members: newDict(at), origin: at.span };
  const name = builtin((call) => convert(resolve(syntax, scope), call.args[0]?.value, call), at);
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
  const declared = declarations.get(name);
  if (!declared)
    return { ...(name.kind === 'external' ? pulumiType(name.name, name.isSdk) : { kind: 'unknown' }), scope };
  const type = resolve(declared.syntax, declared.scope);
  const hasOwnMethods = declared.methods.members.cell.state.slots.size > 0;
  return hasOwnMethods || !type.methods ? { ...type, methods: declared.methods } : type;
}

/** The SDKs name their types by what they hold. */
function pulumiType(dottedName: string, isSdk = false): Structure {
  const name = dottedName.slice(dottedName.lastIndexOf('.') + 1);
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
    case 'array':
    case 'unknown':
      return unknownFrom(at);
    default:
      return withType(nothing(at.span), type);
  }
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
  const zero = (where: Site): Datum => zeroOf(resolve(type.element, type.scope), where);
  return withType(newDict(at, slots, open, { type: type.methods, zero }), type);
}

/** A whole number that is stored as a float divides as one, and a type with a `String` method prints its own way. */
export function conform(type: Pick<Type, 'kind' | 'methods'>, datum: Datum): Datum {
  if (datum.kind !== 'scalar') return datum;
  const stored = type.kind === 'float' ? { ...datum, isFloat: true } : datum;
  if (!type.methods?.members.cell.state.slots.has('String')) return stored;
  const named = { ...stored };
  selfPrinting.add(named);
  return named;
}

export function printsItself(datum: Datum): boolean {
  return selfPrinting.has(datum);
}

/** `T(datum)`. A literal that it leaves as it is stays the origin. */
export function convert(type: Pick<Type, 'kind' | 'methods'>, datum: Datum | undefined, at: Site): Datum | undefined {
  const isBasic = type.kind in ZEROS;
  if (!datum || !isBasic) return datum && copyOf(datum, at);
  if (datum.kind === 'unknown') return { ...datum, present: true };
  if (datum.kind !== 'scalar' || (type.kind === 'string') !== (typeof datum.value === 'string'))
    return present(at, datum);
  const isCut = type.kind === 'int' && !Number.isInteger(datum.value);
  return conform(type, isCut ? computed(Math.trunc(Number(datum.value)), at) : { ...datum, isFloat: undefined });
}

export function isStruct(datum: Datum | undefined): datum is Dict {
  return datum?.kind === 'dict' && datum.flavor === 'struct';
}

/** A struct is copied wherever it is stored or passed. */
export function copyOf(datum: Datum, at: Site): Datum {
  if (datum.kind === 'either') return { ...datum, options: datum.options.map((option) => copyOf(option, at)) };
  if (datum.kind !== 'dict' || datum.flavor !== 'struct') return datum;
  const { slots, open } = datum.cell.state;
  at.machine.spend(slots.size);
  const copies = new Map(Array.from(slots, ([name, slot]) => [name, { ...slot, value: copyOf(slot.value, at) }]));
  return withType({ ...datum, cell: newDict(at, copies, open).cell }, typeOf(datum));
}

/** The results of a function that has several. */
export function tupleOf(at: Site, ...values: readonly Datum[]): Datum {
  const items = values.map((value) => itemAt(at, value));
  return newList(at, items, false, { flavor: 'tuple' });
}

export function isTuple(datum: Datum): boolean {
  return datum.kind === 'either' ? datum.options.some(isTuple) : datum.kind === 'list' && datum.flavor === 'tuple';
}
