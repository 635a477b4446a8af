import { callUnknown } from '../../../evaluator/calls';
import { ANY_ITEMS, itemsOf, NO_ITEMS, recordOf, toList } from '../../../evaluator/collections';
import {
  builtin,
  type Builtin,
  type Call,
  computed,
  type Datum,
  type Dict,
  type Item,
  itemAt,
  type Items,
  type List,
  present,
  type Site,
  stringOf,
} from '../../../evaluator/data';

export type Run = Builtin['run'];
export type Functions = Readonly<Record<string, Run>>;

const HELD = '%items';

/** A function with these parameters, given by position or keyword. Any other call of it gives undefined. */
export function taking(
  parameters: string,
  run: (call: Call, ...args: (Datum | undefined)[]) => Datum | undefined,
): Run {
  const names = parameters.split(' ').filter(Boolean);
  return (call) => {
    const keywords = [...(call.named?.slots ?? [])];
    const fits =
      call.args.length <= names.length && keywords.every(([key, { maybe }]) => !maybe && names.includes(key));
    if (call.open || call.named?.open || !fits) return undefined;
    return run(call, ...names.map((name, index) => argument(call, index, name)?.value));
  };
}

export function argument(call: Call, index: number, name: string): Item | undefined {
  return call.args[index] ?? call.named?.slots.get(name);
}

export function hasKeywords({ named }: Call): boolean {
  return named !== undefined && (named.open || named.slots.size > 0);
}

/** One of an object's methods. Where it gives undefined, the call may have changed the object. */
export function methodOf(self: Datum, methods: Functions, name: string, at: Site): Datum | undefined {
  const run = Object.hasOwn(methods, name) ? methods[name] : undefined;
  return run && builtin((call) => run(call) ?? callUnknown(call, self), at);
}

/** Hands the operands to code that we don't follow. */
export function unfollowed(call: Call): Datum {
  return callUnknown(call);
}

/** A generator's body runs bit by bit, at times that we don't follow. */
export function asGenerator(made: Call): Datum {
  return builtin((call) => callUnknown(call, made.args[0]?.value), made);
}

export function isNone(datum: Datum | undefined): boolean {
  return !datum || datum.kind === 'nothing';
}

/** A plain dict, and not an object of some class. */
export function isMapping(datum: Datum): boolean {
  return datum.kind === 'dict' && !datum.isRecord;
}

export function isFloat(datum: Datum | undefined): boolean {
  if (datum?.kind !== 'scalar' || typeof datum.value !== 'number') return false;
  return datum.isFloat ?? (!Number.isInteger(datum.value) || (datum.written ?? '').includes('.'));
}

/** The value of a number or a boolean. */
export function numeric(datum: Datum | undefined): number | undefined {
  const isNumeric = datum?.kind === 'scalar' && typeof datum.value !== 'string' && !datum.member?.isOpaque;
  return isNumeric ? Number(datum.value) : undefined;
}

export function integerOf(datum: Datum | undefined): number | undefined {
  return isFloat(datum) ? undefined : numeric(datum);
}

/** Python's integers have no limit, and ours do. */
export function number(value: number | undefined, float: boolean, at: Site): Datum {
  if (value === undefined || !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return present(at);
  return { kind: 'scalar', value: float ? value : value + 0, isFloat: float, origin: at.span, computed: true };
}

export function charactersOf(datum: Datum, at: Site): Items | undefined {
  const text = stringOf(datum);
  if (text === undefined) return undefined;
  at.machine.spend(text.length >> 2);
  return { ...NO_ITEMS, items: Array.from(text, (character) => itemAt(at, computed(character, at))) };
}

export function tupleOf(items: readonly Item[], at: Site): List {
  return toList({ ...NO_ITEMS, items }, at, 'tuple');
}

export function asTuple({ args }: Call): Datum | undefined {
  const list = args[0]?.value;
  return list?.kind === 'list' ? { ...list, flavor: 'tuple' } : list;
}

/** An object that has items but is not a sequence. No resource could receive it, so it shows as unknown. */
export function container(flavor: 'set' | 'iterator' | 'file', items: Items, at: Site): Dict {
  const made = { ...recordOf(at, { [HELD]: toList(items, at) }, true), flavor };
  at.machine.write(made.cell, { ...made.cell.state, lost: true });
  return made;
}

export function heldBy(datum: Datum | undefined): List | undefined {
  const held = datum?.kind === 'dict' ? datum.cell.state.slots.get(HELD)?.value : undefined;
  return held?.kind === 'list' ? held : undefined;
}

/** The items of an iterator, which can't be known a second time. */
export function consume(iterator: Datum, at: Site): Items {
  const held = heldBy(iterator);
  const items = held?.cell.state ?? ANY_ITEMS;
  if (held) at.machine.write(held.cell, ANY_ITEMS);
  return items;
}

export function toIterator(call: Call): Datum | undefined {
  return call.args.length === 1 && call.args[0]
    ? container('iterator', itemsOf(call.args[0].value, call), call)
    : callUnknown(call);
}
