import type {
  Answer,
  Call,
  Functions,
  Item,
  Items,
  Method,
  NativeFunction,
  RuntimeValue,
  Site,
} from '../../../evaluator/api';
import {
  anyItems,
  asFunction,
  builtin,
  callUnknown,
  collect,
  computed,
  computedIfKnown,
  exactItems,
  gapAt,
  getIndex,
  getMember,
  hasKeywords,
  isExact,
  itemAt,
  itemsOf,
  keepingSecret,
  lists,
  MAX_LENGTH,
  mergeAll,
  newList,
  NO_ITEMS,
  not,
  only,
  stringOf,
  toList,
  truthOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/api';
import { sorted } from './lists';
import { binary } from './operators';
import { membersOf, toSet } from './sets';
import { container, integerOf, iteratorOf, number, taking, toIterator, tupleOf } from './values';

export const ITERABLE_FUNCTIONS: Functions = {
  list: taking('iterable', (at, source) => toList(source ? itemsOf(source, at) : NO_ITEMS, at)),
  tuple: taking('iterable', (at, source) => toList(source ? itemsOf(source, at) : NO_ITEMS, at, 'tuple')),
  set: toSet,
  frozenset: toSet,
  iter: toIterator,
  range: taking('start stop step', range),
  len: over('', lists.lengthOf, membersOf),
  any: over('', (state, at) => computedIfKnown(hasAnyThatIs(true, state, at), at), membersOf),
  all: over('', (state, at) => computedIfKnown(not(hasAnyThatIs(false, state, at)), at), membersOf),
  sorted: over('key reverse', (state, at, key, reverse) => toList(sorted(state, key, reverse, at), at), membersOf),
  reversed: over('', (state, at) => container('iterator', lists.reversed(state), at)),
  enumerate: over('start', (state, at, start = computed(0, at)) => {
    const numbered = collect(state, at, (item, index) => {
      const position = binary('+', index, start, at) ?? unknownNonNull(at);
      return only(itemAt(at, tupleOf([itemAt(at, position), item], at)));
    });
    return iteratorOf(numbered, at);
  }),
  sum: over('start', (state, at, start = computed(0, at)) =>
    isExact(state)
      ? state.items.reduce(
          (total, { value }) => binary('+', total, value, at) ?? unknownNonNull(at, total, value),
          start,
        )
      : unknownNonNull(at),
  ),
  next: over('default', (state, at, fallback) => lists.firstOf(state, fallback ?? unknownFrom(at), at)),
  min: (call) => extreme(call, false),
  max: (call) => extreme(call, true),
  zip,
  map: lazy(lists.map),
  filter: lazy(lists.filter),
  'functools.reduce': asFunction(lists.reduce, 1),
  'operator.itemgetter': taking('item', (at, key) => key && getter((target, use) => getIndex(target, key, use), at)),
  'operator.attrgetter': taking('attr', (at, given) => {
    const name = stringOf(given);
    return name?.includes('.') === false ? getter((target, use) => getMember(target, name, use), at) : undefined;
  }),
  'itertools.chain': (call) => chain(newList(call, call.args), call),
  'itertools.chain.from_iterable': taking('iterable', (at, sources) => sources && chain(sources, at)),
  'itertools.product'(call) {
    let rows: (readonly Item[])[] = [[]];
    for (const source of valuesOf(call)) {
      const items = hasKeywords(call) ? undefined : exactItems(source, call);
      if (!items || rows.length * items.length > MAX_LENGTH) return callUnknown(call);
      rows = rows.flatMap((row) => items.map((item) => [...row, item]));
    }
    return tuples(rows, call);
  },
};

/** A function of an iterable and of these further parameters. */
function over(
  parameters: string,
  run: (state: Items, call: Call, ...args: (RuntimeValue | undefined)[]) => RuntimeValue,
  read = itemsOf,
): NativeFunction {
  return taking(
    `iterable ${parameters}`,
    (call, source, ...args) => source && keepingSecret(run(read(source, call), call, ...args), source, call),
  );
}

/** A function of a callback and one iterable, which gives an iterator. */
function lazy(operation: Method): NativeFunction {
  return asFunction((source, call) => {
    const list = call.args.length === 1 ? operation(source, call) : undefined;
    return list && iteratorOf(list, call);
  }, 1);
}

function getter(get: Method, at: Site): RuntimeValue {
  return builtin(asFunction(get), at);
}

function hasAnyThatIs(truth: boolean, state: Items, at: Site): Answer {
  return lists.hasAny(state, (value) => (truth ? truthOf(value, at) : not(truthOf(value, at))));
}

function chain(sources: RuntimeValue, at: Site): RuntimeValue {
  const all = collect(itemsOf(sources, at), at, ({ value }) => itemsOf(value, at));
  return iteratorOf(all, at);
}

function tuples(rows: readonly (readonly Item[])[], at: Site): RuntimeValue {
  return container('iterator', { ...NO_ITEMS, items: rows.map((row) => itemAt(at, tupleOf(row, at))) }, at);
}

function range(call: Call): RuntimeValue {
  const given = valuesOf(call).map((bound) => integerOf(bound) ?? NaN);
  const [start = 0, stop = NaN, step = 1] = given.length === 1 ? [0, ...given] : given;
  const length = Math.ceil((stop - start) / step);
  if (!step || !(length <= MAX_LENGTH)) return toList(anyItems(gapAt(call)), call, 'range');
  const items = Array.from({ length }, (_, index) => itemAt(call, number(start + index * step, false, call)));
  return toList({ ...NO_ITEMS, items }, call, 'range');
}

function extreme(call: Call, isMax: boolean): RuntimeValue | undefined {
  const [first, second] = call.args;
  const state = first && !second ? membersOf(first.value, call) : { ...NO_ITEMS, items: call.args };
  return taking('key default', (at, key, fallback) => {
    const order = sorted(state, key, computed(isMax, at), at);
    if (isExact(order)) return order.items[0]?.value ?? fallback;
    return mergeAll([fallback ? unknownFrom(at) : unknownNonNull(at), ...order.items.map(({ value }) => value)], at);
  })({ ...call, args: [], operands: valuesOf(call) });
}

function zip(call: Call): RuntimeValue {
  const columns = valuesOf(call).map((source) => exactItems(source, call));
  if (!columns.every((column) => column !== undefined) || columns.length === 0) return callUnknown(call);
  const length = Math.min(...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, index) => columns.flatMap((column) => column[index] ?? []));
  return tuples(rows, call);
}
