import { callUnknown, callWith } from '../../../evaluator/calls';
import {
  anyItems,
  collect,
  exactItems,
  firstOf,
  isExact,
  itemsOf,
  newList,
  NO_ITEMS,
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
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { gapAt } from '../../../evaluator/gaps';
import { type Answer, anyOf, not, truthOf } from '../../../evaluator/logic';
import { getIndex, getMember } from '../../../evaluator/members';
import { mergeAll } from '../../../evaluator/merge';
import { sorted } from './lists';
import { binary } from './operators';
import { membersOf, toSet } from './sets';
import {
  container,
  type Functions,
  hasKeywords,
  integerOf,
  isNone,
  number,
  type Run,
  taking,
  toIterator,
  tupleOf,
} from './values';

const MAX_LENGTH = 10_000;

export const ITERABLE_FUNCTIONS: Functions = {
  list: taking('iterable', (at, source) => toList(source ? itemsOf(source, at) : NO_ITEMS, at)),
  tuple: taking('iterable', (at, source) => toList(source ? itemsOf(source, at) : NO_ITEMS, at, 'tuple')),
  set: toSet,
  frozenset: toSet,
  iter: toIterator,
  range: taking('start stop step', range),
  len: over('', (state, at) => (isExact(state) ? computed(state.items.length, at) : unknownNonNull(at)), membersOf),
  any: over('', (state, at) => fromAnswer(hasAny(state, true, at), at), membersOf),
  all: over('', (state, at) => fromAnswer(not(hasAny(state, false, at)), at), membersOf),
  sorted: over('key reverse', (state, at, key, reverse) => toList(sorted(state, key, reverse, at), at), membersOf),
  reversed: over('', (state, at) => container('iterator', { ...state, items: state.items.toReversed() }, at)),
  enumerate: over('start', (state, at, start = computed(0, at)) =>
    mapped(state, at, (item, index) => {
      const position = binary('+', index, start, at) ?? unknownNonNull(at);
      return [itemAt(at, tupleOf([itemAt(at, position), item], at))];
    }),
  ),
  sum: over('start', (state, at, start = computed(0, at)) =>
    isExact(state)
      ? state.items.reduce(
          (total, { value }) => binary('+', total, value, at) ?? unknownNonNull(at, total, value),
          start,
        )
      : unknownNonNull(at),
  ),
  next: over('default', (state, at, fallback) => firstOf(state, fallback ?? unknownFrom(at), at)),
  min: (call) => extreme(call, false),
  max: (call) => extreme(call, true),
  zip,
  map: (call) =>
    taking('function iterable', (at, transform = unknownFrom(at), source = unknownFrom(at)) =>
      mapped(itemsOf(source, at), at, (item) => [itemAt(at, callWith(transform, [item], at))]),
    )(call) ?? callUnknown(call),
  filter: taking('function iterable', (at, test, source = unknownFrom(at)) =>
    mapped(itemsOf(source, at), at, (item) => {
      const answer = truthOf(test && !isNone(test) ? callWith(test, [item], at) : item.value, at);
      return answer === false ? [] : [{ ...item, maybe: answer === undefined }];
    }),
  ),
  'functools.reduce': (call) =>
    taking('function iterable initial', (at, combine = unknownFrom(at), source, initial) => {
      const values = exactItems(source, at)?.map(({ value }) => value);
      const all = values && (initial ? [initial, ...values] : values);
      return all?.length ? all.reduce((total, value) => callWith(combine, [total, value], at)) : undefined;
    })(call) ?? callUnknown(call),
  'operator.itemgetter': taking(
    'item',
    (at, key) =>
      key &&
      builtin(
        taking('obj', (use, target) => target && getIndex(target, key, use)),
        at,
      ),
  ),
  'operator.attrgetter': taking('attr', (at, given) => {
    const name = stringOf(given);
    return name?.includes('.') === false
      ? builtin(
          taking('obj', (use, target) => target && getMember(target, name, use)),
          at,
        )
      : undefined;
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
): Run {
  return taking(`iterable ${parameters}`, (call, source, ...args) => {
    const result = source && run(read(source, call), call, ...args);
    return result?.kind === 'unknown' && unknownFrom(call, source).secret ? { ...result, secret: true } : result;
  });
}

function mapped(source: Items, at: Site, produce: (item: Item, index: RuntimeValue) => Item[]): RuntimeValue {
  const list = collect(source, at, (item, index) => ({ ...NO_ITEMS, items: produce(item, index) }));
  return container('iterator', list.cell.state, at);
}

function chain(sources: RuntimeValue, at: Site): RuntimeValue {
  return container('iterator', collect(itemsOf(sources, at), at, ({ value }) => itemsOf(value, at)).cell.state, at);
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

function hasAny({ items, open }: Items, wanted: boolean, at: Site): Answer {
  const answers = items.map(({ value, maybe }) => {
    const answer = wanted ? truthOf(value, at) : not(truthOf(value, at));
    return maybe && answer ? undefined : answer;
  });
  return anyOf(open ? [...answers, undefined] : answers);
}

function extreme(call: Call, isMax: boolean): RuntimeValue | undefined {
  const [only, second] = call.args;
  const state = only && !second ? membersOf(only.value, call) : { ...NO_ITEMS, items: call.args };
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
  return tuples(
    Array.from({ length }, (_, index) => columns.flatMap((column) => column[index] ?? [])),
    call,
  );
}
