import { callUnknown, callWith } from '../../../evaluator/calls';
import {
  append,
  collect,
  concatItems,
  contains,
  exactItems,
  exactScalars,
  firstOf,
  isExact,
  itemsOf,
  iterate,
  listOf,
  newList,
  NO_ITEMS,
  sorted,
  toList,
} from '../../../evaluator/collections';
import {
  builtin,
  type Call,
  computed,
  fromAnswer,
  type Item,
  itemAt,
  type Items,
  type List,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { choose } from '../../../evaluator/expressions';
import { repeat } from '../../../evaluator/flow';
import { gapAt } from '../../../evaluator/gaps';
import { type Answer, anyOf, isSame, not, truthOf } from '../../../evaluator/logic';
import { joinTexts, textOf } from './operators';

/** Undefined means that the call can't be followed, and may have changed the list. */
type Method = (list: List, call: Call) => RuntimeValue | undefined;

const METHODS = new Map<string, Method>(
  Object.entries<Method>({
    forEach(list, call) {
      iterate(list, call, (item, index) => callBack(list, call, item, index));
      return nothing(call.span);
    },
    map: (list, call) => collect(list, call, (item, index) => only(callBack(list, call, item, index), call)),
    flatMap: (list, call) =>
      collect(list, call, (item, index) => flattened(itemAt(call, callBack(list, call, item, index)), call)),
    flat(list, call) {
      const depth = call.args[0] ? numberOf(call.args[0].value) : 1;
      if (depth === undefined || depth < 1 || depth > 9) return undefined;
      return Array.from({ length: depth }).reduce<List>(
        (all) => collect(all, call, (item) => flattened(item, call)),
        list,
      );
    },
    findLast: (list, call) =>
      takesIndex(call)
        ? undefined
        : firstOf(search(reversed(list, call), call, true).cell.state, nothing(call.span), call),
    filter: (list, call) =>
      collect(list, call, (item, index) => keep(item, truthOf(callBack(list, call, item, index), call))),
    find: (list, call) => firstOf(search(list, call, true).cell.state, nothing(call.span), call),
    some: (list, call) => fromAnswer(hasAny(search(list, call, true)), call),
    every: (list, call) => fromAnswer(not(hasAny(search(list, call, false))), call),
    includes: (list, call) =>
      fromAnswer(call.args[0] && call.args.length === 1 ? contains(list, call.args[0].value, call) : undefined, call),
    indexOf: (list, call) => positionOf(list, call, ({ value }) => call.args[0] && isSame(value, call.args[0].value)),
    findIndex: (list, call) =>
      positionOf(list, call, (item, index) => truthOf(callBack(list, call, item, index), call)),
    concat(list, call) {
      return toList(concatItems([list.cell.state, ...call.args.map((item) => flattened(item, call))]), call);
    },
    join(list, call) {
      const separator = call.args[0] ? stringOf(call.args[0].value) : ',';
      const parts = exactItems(list, call)?.map(({ value }) => (value.kind === 'nothing' ? computed('', call) : value));
      return parts && separator !== undefined ? joinTexts(parts, separator, call) : unknownNonNull(call, list);
    },
    slice: (list, call) => reading(list, call, (items, ...bounds) => newList(call, items.slice(...bounds))),
    at: (list, call) => reading(list, call, (items, index = 0) => items.at(index)?.value ?? nothing(call.span)),
    entries: (list, call) => collect(list, call, ({ value }, index) => only(listOf(call, [index, value]), call)),
    keys: (list, call) => collect(list, call, (_, index) => only(index, call)),
    values: (list) => list,
    reduce(list, call) {
      const [callback, initial] = valuesOf(call);
      const items = exactItems(list, call);
      let total = initial;
      for (const [index, { value }] of callback && items ? items.entries() : []) {
        total = total && callback ? callWith(callback, [total, value, computed(index, call), list], call) : value;
      }
      return items && total;
    },
    push(list, call) {
      append(list, call.args, call, call.open);
      return lengthOf(list, call);
    },
    unshift: (list, call) => changing(list, call, (items) => computed(items.unshift(...call.args), call)),
    pop: (list, call) => changing(list, call, (items) => items.pop()?.value ?? nothing(call.span)),
    shift: (list, call) => changing(list, call, (items) => items.shift()?.value ?? nothing(call.span)),
    reverse: (list, call) => changing(list, call, (items) => (items.reverse(), list)),
    fill: (list, call) =>
      call.args.length === 1
        ? changing(list, call, (items) => call.args[0] && (items.fill(call.args[0]), list))
        : undefined,
    splice(list, call) {
      const [start, count] = call.args.slice(0, 2).map(({ value }) => numberOf(value) ?? NaN);
      if (start === undefined || Number.isNaN(start + (count ?? 0))) return undefined;
      return changing(list, call, (items) =>
        newList(call, items.splice(start, count ?? Infinity, ...call.args.slice(2))),
      );
    },
    sort,
    toReversed: reversed,
    toSorted: ({ cell: { state } }, call) => sort(newList(call, state.items, state.open), call),
  }),
);

export function arrayMember(list: List, name: string, at: Site): RuntimeValue | undefined {
  if (name === 'length') return lengthOf(list, at);
  const method = METHODS.get(name);
  if (!method) return undefined;
  return builtin(
    (call) => (call.open && name !== 'push' ? undefined : method(list, call)) ?? callUnknown(call, list),
    at,
  );
}

export function lengthOf({ cell: { state } }: List, at: Site): RuntimeValue {
  return isExact(state) ? computed(state.items.length, at) : unknownNonNull(at);
}

export function only(value: RuntimeValue, at: Site): Items {
  return { ...NO_ITEMS, items: [itemAt(at, value)] };
}

function callBack(list: List, call: Call, item: Item, index: RuntimeValue): RuntimeValue {
  return callWith(call.args[0]?.value ?? unknownFrom(call), [item, index, list], call);
}

function takesIndex({ args }: Call): boolean {
  const callback = args[0]?.value;
  return callback?.kind !== 'function' || callback.definition.parameters.length > 1;
}

function reversed({ cell: { state } }: List, at: Site): List {
  return newList(at, state.items.toReversed(), state.open);
}

/** The items of an array, or else the value itself. */
function flattened(item: Item, at: Site): Items {
  const { kind } = item.value;
  const mayBeArray = kind === 'list' || kind === 'either' || kind === 'external';
  return mayBeArray || (kind === 'unknown' && !item.value.isOutput)
    ? itemsOf(item.value, at)
    : { ...NO_ITEMS, items: [item] };
}

function keep(item: Item, answer: Answer): Items {
  return answer === false ? NO_ITEMS : { ...NO_ITEMS, items: [{ ...item, maybe: answer === undefined }] };
}

/** The items that may be the first for which the callback answers as wanted. It is not called after that one. */
function search(list: List, call: Call, wanted: boolean): List {
  const isFound = call.interpreter.heap.cell(computed(false, call));
  return collect(list, call, (item, index) => {
    let answer: Answer = false;
    const ask = (): RuntimeValue => {
      const truth = truthOf(callBack(list, call, item, index), call);
      answer = wanted ? truth : not(truth);
      call.interpreter.write(isFound, fromAnswer(answer, call));
      return isFound.state;
    };
    choose(truthOf(isFound.state, call), () => isFound.state, ask, call);
    return keep(item, answer);
  });
}

function hasAny({ cell: { state } }: List): Answer {
  return anyOf([...state.items.map(({ maybe }) => (maybe ? undefined : true)), state.open ? undefined : false]);
}

function positionOf(list: List, call: Call, test: (item: Item, index: RuntimeValue) => Answer): RuntimeValue {
  const items = call.args.length === 1 ? exactItems(list, call) : undefined;
  for (const [index, item] of items?.entries() ?? []) {
    const answer = test(item, computed(index, call));
    if (answer) return computed(index, call);
    if (answer === undefined) break;
    if (index + 1 === items?.length) return computed(-1, call);
  }
  if (items?.length === 0) return computed(-1, call);
  // A callback goes on being called, for items that we can't tell.
  repeat(call, () => fromAnswer(test(itemAt(call, unknownFrom(call)), unknownNonNull(call)), call), gapAt(call));
  return unknownNonNull(call);
}

/** A method that takes only numbers and changes nothing. */
function reading(
  list: List,
  call: Call,
  read: (items: readonly Item[], ...numbers: number[]) => RuntimeValue,
): RuntimeValue {
  const items = exactItems(list, call);
  const numbers = valuesOf(call).map(numberOf);
  return items && numbers.every((number) => number !== undefined) ? read(items, ...numbers) : unknownFrom(call, list);
}

function changing(
  list: List,
  call: Call,
  change: (items: Item[]) => RuntimeValue | undefined,
): RuntimeValue | undefined {
  const items = exactItems(list, call)?.slice();
  const result = items && change(items);
  if (items && result) call.interpreter.write(list.cell, { ...NO_ITEMS, items });
  return result;
}

function sort(list: List, call: Call): RuntimeValue | undefined {
  const [compare] = valuesOf(call);
  if (!compare && !exactScalars(list, call)) return undefined;
  const items = exactItems(list, call);
  const order = ({ value: a }: Item, { value: b }: Item): number | undefined => {
    const [left = '', right = ''] = [a, b].map(textOf);
    return compare ? numberOf(callWith(compare, [a, b], call)) : Number(left > right) - Number(left < right);
  };
  const result = items && sorted(items, order);
  if (result) call.interpreter.write(list.cell, { ...NO_ITEMS, items: result });
  return result && list;
}
