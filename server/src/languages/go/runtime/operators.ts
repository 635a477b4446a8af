import { callUnknown } from '../../../evaluator/calls';
import { collect, exactItems, isExact, itemsOf, listOf, newList, NO_ITEMS } from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  fromAnswer,
  type Item,
  itemAt,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { forEachOption } from '../../../evaluator/flow';
import { type Answer, anyOf, commonOperator, isSame, not } from '../../../evaluator/logic';
import { entriesOf, hasKey, listEntries, update } from '../../../evaluator/maps';
import { getIndex } from '../../../evaluator/members';
import { pointerToNew } from './pointers';
import { appendTo, inAnyOrder, makeSlice, rewrite } from './slices';
import {
  BASIC_TYPES,
  conform,
  convert,
  copyItems,
  copyOf,
  isStruct,
  isTuple,
  newMap,
  sameTypeAs,
  tupleOf,
  type Type,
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
  ['copy', copyInto],
  ['rune', (call) => convert({ kind: 'int' }, call.args[0]?.value, call)],
  ['len', lengthOf],
  ['min', (call) => extreme(call, Math.min)],
  ['max', (call) => extreme(call, Math.max)],
  ['delete', deleteKey],
  ['println', () => undefined],
]);

export function binary(operator: string, left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue | undefined {
  if (operator === '==' || operator === '!=') {
    const answer = areEqual(left, right);
    return fromAnswer(operator === '==' ? answer : not(answer), at);
  }
  if (left.kind !== 'scalar' || right.kind !== 'scalar') return undefined;
  // JavaScript sorts an emoji before some characters that Go sorts it after.
  if (operator !== '+' && /[\ud800-\udfff]/.test(`${left.value}${right.value}`)) return undefined;
  const isFloat = left.isFloat === true || right.isFloat === true;
  const value = commonOperator(operator, left.value, right.value) ?? arithmetic(operator, left, right, isFloat);
  if (value === undefined || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)) return undefined;
  const result = computed(typeof value === 'number' ? value + 0 : value, at);
  if (typeof value === 'boolean') return result;
  return sameTypeAs(left, operator === '<<' || operator === '>>' ? result : sameTypeAs(right, result));
}

function arithmetic(operator: string, left: RuntimeValue, right: RuntimeValue, isFloat: boolean): number | undefined {
  const a = numberOf(left);
  const b = numberOf(right);
  if (a === undefined || b === undefined) return undefined;
  if (operator === '/') return isFloat ? a / b : Math.trunc(a / b);
  if (operator === '<<') return a * 2 ** b;
  if (operator === '>>') return Math.floor(a / 2 ** b);
  const isSmall = Math.max(Math.abs(a), Math.abs(b)) < 2 ** 31;
  if (isSmall && (operator === '&' || operator === '|')) return operator === '&' ? a & b : a | b;
  return operator === '%' ? a % b : undefined;
}

/** What `range` gives: pairs of a position or key, and a value. */
export function rangeOver(call: Call): RuntimeValue {
  const [source = unknownFrom(call)] = valuesOf(call);
  const pair = (key: RuntimeValue, { value }: Item): Item => itemAt(call, tupleOf(call, key, copyOf(value, call)));
  const count = numberOf(source);
  if (count !== undefined && count <= MAX_LENGTH) {
    const positions = Array.from({ length: count }, (_, position) => tupleOf(call, computed(position, call)));
    return listOf(call, positions);
  }
  if (isMap(source)) {
    const { items, open } = listEntries(source, call, (key, value) => pair(key.value, value));
    return inAnyOrder(newList(call, items, open), call);
  }
  const state = itemsOf(source, call);
  const pairs = collect(state, call, (item, index) => ({ ...NO_ITEMS, items: [pair(index, item)] }));
  return state.unordered ? inAnyOrder(pairs, call) : pairs;
}

/** After a loop over the first operand, which appended to the others. */
export function passOnOrder(call: Call): RuntimeValue {
  const [source, ...built] = valuesOf(call);
  if (source?.kind === 'list' && source.cell.state.unordered) for (const list of built) inAnyOrder(list, call);
  return nothing(call.span);
}

/** `value, ok := target[key]` */
export function lookUpChecked(call: Call): RuntimeValue | undefined {
  const [target, key] = valuesOf(call);
  return (
    target &&
    key &&
    tupleOf(call, copyOf(getIndex(target, key, call), call), fromAnswer(hasKey(target, key, call), call))
  );
}

/** The arguments that `f(g())` passes to `f`. */
export function spreadResults(call: Call): RuntimeValue {
  const [results] = valuesOf(call);
  return results && isTuple(results) ? results : newList(call, call.args);
}

export function make(type: Type, call: Call): RuntimeValue | undefined {
  if (type.kind === 'map') return newMap(type, new Map(), call);
  return type.kind === 'slice' ? makeSlice(type, call) : undefined;
}

export function allocate(type: Type, call: Call): RuntimeValue {
  return pointerToNew(zeroOf(type, call), call);
}

function isMap(value: RuntimeValue): boolean {
  return value.kind === 'either' ? value.options.some(isMap) : value.kind === 'dict';
}

export function areEqual(left: RuntimeValue, right: RuntimeValue): Answer {
  if (left.kind === 'list' && right.kind === 'list') return undefined;
  if (!isStruct(left) || !isStruct(right)) return isSame(left, right);
  const ours = left.cell.state;
  const theirs = right.cell.state;
  if (!isExact(ours) || !isExact(theirs) || ours.entries.size !== theirs.entries.size) return undefined;
  const differences = Array.from(ours.entries, ([name, { value }]) => {
    const other = theirs.entries.get(name)?.value;
    return other && not(areEqual(value, other));
  });
  return not(anyOf(differences));
}

function copyInto(call: Call): RuntimeValue {
  const [target, source] = valuesOf(call);
  const old = exactItems(target, call);
  const given = exactItems(source, call);
  if (target?.kind !== 'list' || !old || !given) return callUnknown(call);
  const copied = copyItems(given.slice(0, old.length), call);
  rewrite(target, [...copied, ...old.slice(copied.length)], call);
  return computed(copied.length, call);
}

function lengthOf(call: Call): RuntimeValue {
  const [target = unknownFrom(call)] = valuesOf(call);
  const text = stringOf(target);
  if (text !== undefined) return computed(Buffer.byteLength(text), call);
  const state = isMap(target) ? entriesOf(target, call) : itemsOf(target, call);
  if (!isExact(state)) return unknownNonNull(call);
  return computed(state.kind === 'items' ? state.items.length : state.entries.size, call);
}

export function extreme(call: Call, pick: (...numbers: number[]) => number): RuntimeValue {
  const values = valuesOf(call);
  const kind = values.some((value) => value.kind === 'scalar' && value.isFloat) ? 'float' : 'int';
  return conform({ kind }, computed(pick(...values.map((value) => numberOf(value) ?? NaN)), call));
}

function deleteKey(call: Call): RuntimeValue {
  const [target, key] = valuesOf(call);
  if (!target || !key) return callUnknown(call);
  return forEachOption(target, call, (map) => {
    if (map.kind === 'dict') update(map, call, (entries) => entries.remove(key));
    return nothing(call.span);
  });
}
