import { callUnknown } from '../../../evaluator/calls';
import {
  collect,
  entriesOf,
  exactItems,
  hasKey,
  isExact,
  itemsOf,
  listOf,
  newList,
  NO_ITEMS,
  slotsOf,
  update,
} from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  type Datum,
  type Item,
  itemAt,
  nothing,
  numberOf,
  present,
  type Site,
  stringOf,
  unknownFrom,
  valuesOf,
  verdict,
} from '../../../evaluator/data';
import { forEachOption } from '../../../evaluator/flow';
import { commonOperator, isSame, not } from '../../../evaluator/logic';
import { getIndex } from '../../../evaluator/members';
import { pointerToNew } from './pointers';
import {
  BASIC_TYPES,
  conform,
  convert,
  copyOf,
  isStruct,
  isTuple,
  newMap,
  resolve,
  tupleOf,
  type Type,
  withType,
  zeroOf,
} from './types';

const MAX_LENGTH = 10_000;

/** The functions that need no import. */
export const BUILT_INS = new Map<string, Builtin['run']>([
  ...Array.from(BASIC_TYPES, ([name, kind]): [string, Builtin['run']] => [
    name,
    (call) => convert({ kind }, call.args[0]?.value, call),
  ]),
  ['any', ({ args }) => args[0]?.value],
  ['append', appendTo],
  ['len', lengthOf],
  ['min', (call) => extreme(call, Math.min)],
  ['max', (call) => extreme(call, Math.max)],
  ['delete', deleteKey],
  ['println', () => undefined],
]);

export function binary(operator: string, left: Datum, right: Datum, at: Site): Datum | undefined {
  if (operator === '==' || operator === '!=') {
    const answer = isStruct(left) && isStruct(right) ? undefined : isSame(left, right);
    return verdict(operator === '==' ? answer : not(answer), at);
  }
  if (left.kind !== 'scalar' || right.kind !== 'scalar') return undefined;
  const kind = left.isFloat === true || right.isFloat === true ? 'float' : 'int';
  const value =
    commonOperator(operator, left.value, right.value) ?? arithmetic(operator, left, right, kind === 'float');
  if (typeof value !== 'number') return value === undefined ? undefined : computed(value, at);
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? undefined : conform({ kind }, computed(value + 0, at));
}

function arithmetic(operator: string, left: Datum, right: Datum, isFloat: boolean): number | undefined {
  const [a, b] = [numberOf(left), numberOf(right)];
  if (a === undefined || b === undefined) return undefined;
  if (operator === '/') return isFloat ? a / b : Math.trunc(a / b);
  if (operator === '<<') return a * 2 ** b;
  if (operator === '>>') return Math.floor(a / 2 ** b);
  return operator === '%' ? a % b : undefined;
}

/** What `range` gives: pairs of a position or key, and a value. */
export function rangeOver(call: Call): Datum {
  const [source = unknownFrom(call)] = valuesOf(call);
  const pair = (key: Datum, { value }: Item): Item => itemAt(call, tupleOf(call, key, copyOf(value, call)));
  const count = numberOf(source);
  if (count !== undefined && count <= MAX_LENGTH) {
    const positions = Array.from({ length: count }, (_, position) => tupleOf(call, computed(position, call)));
    return listOf(call, positions);
  }
  if (isMap(source)) {
    const { items, open } = entriesOf(source, call, (key, value) => pair(key.value, value));
    return newList(call, items, open);
  }
  return collect(itemsOf(source, call), call, (item, index) => ({ ...NO_ITEMS, items: [pair(index, item)] }));
}

/** `value, ok := target[key]` */
export function lookUpChecked(call: Call): Datum | undefined {
  const [target, key] = valuesOf(call);
  return (
    target && key && tupleOf(call, copyOf(getIndex(target, key, call), call), verdict(hasKey(target, key, call), call))
  );
}

/** The arguments that `f(g())` passes to `f`. */
export function spreadResults(call: Call): Datum {
  const [results] = valuesOf(call);
  return results && isTuple(results) ? results : newList(call, call.args);
}

/** `target[start:end]`, where a bound that is left out is nothing. */
export function sliceOf(call: Call): Datum | undefined {
  const [target, ...bounds] = valuesOf(call);
  if (bounds.some((bound) => bound.kind !== 'nothing' && numberOf(bound) === undefined)) return undefined;
  const [start, end] = bounds.map(numberOf);
  if (target?.kind === 'list' && start === undefined && end === undefined) return target;
  const [text, items] = [stringOf(target), exactItems(target, call)];
  if (text !== undefined)
    return Buffer.byteLength(text) === text.length ? computed(text.slice(start, end), call) : undefined;
  return items && newList(call, items.slice(start, end));
}

export function make(type: Type, call: Call): Datum | undefined {
  if (type.kind === 'map') return newMap(type, new Map(), call);
  const length = numberOf(call.args[0]?.value);
  if (type.kind !== 'slice' || length === undefined || length > MAX_LENGTH) return undefined;
  const element = resolve(type.element, type.scope);
  const zeros = Array.from({ length }, () => zeroOf(element, call));
  return withType(listOf(call, zeros), type);
}

export function allocate(type: Type, call: Call): Datum {
  return pointerToNew(zeroOf(type, call), call);
}

function isMap(datum: Datum): boolean {
  return datum.kind === 'either' ? datum.options.some(isMap) : datum.kind === 'dict';
}

function appendTo(call: Call): Datum {
  const [list, ...added] = call.args;
  if (list?.value.kind === 'nothing' && added.length === 0 && !call.open) return list.value;
  const { items, open } = itemsOf(list?.value ?? unknownFrom(call), call);
  return newList(call, items.concat(added), open || call.open);
}

function lengthOf(call: Call): Datum {
  const [target = unknownFrom(call)] = valuesOf(call);
  const text = stringOf(target);
  if (text !== undefined) return computed(Buffer.byteLength(text), call);
  const state = isMap(target) ? slotsOf(target, call) : itemsOf(target, call);
  if (!isExact(state)) return present(call);
  return computed(state.kind === 'items' ? state.items.length : state.slots.size, call);
}

function extreme(call: Call, pick: (...numbers: number[]) => number): Datum {
  const values = valuesOf(call);
  const kind = values.some((value) => value.kind === 'scalar' && value.isFloat) ? 'float' : 'int';
  return conform({ kind }, computed(pick(...values.map((value) => numberOf(value) ?? NaN)), call));
}

function deleteKey(call: Call): Datum {
  const [target, key] = valuesOf(call);
  if (!target || !key) return callUnknown(call);
  return forEachOption(target, call, (map) => {
    if (map.kind === 'dict') update(map, call, (slots) => slots.remove(key));
    return nothing(call.span);
  });
}
