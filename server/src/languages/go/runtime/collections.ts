import type { Answer, Call, Functions, Item, RuntimeValue } from '../../../evaluator/api';
import {
  asFunction,
  callUnknown,
  callWith,
  computed,
  computedIfKnown,
  concatItems,
  copyWith,
  exactItems,
  isExact,
  itemsOf,
  lists,
  maps,
  newList,
  numberOf,
  truthOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/api';
import { compare, extreme } from './operators';
import { inAnyOrder, rewrite } from './slices';
import { copyItems, copyOf } from './types';

type Order = (a: Item, b: Item, call: Call) => number | undefined;

const NATURALLY: Order = (a, b) => compare(a.value, b.value);
const BY_CALLBACK: Order = (a, b, call) => numberOf(callBack(call, a, b));

/** The packages `cmp`, `maps`, `slices` and `sort`. An iterator is a slice here. */
export const COLLECTION_FUNCTIONS: Functions = {
  'cmp.Compare': compareArguments,
  'strings.Compare': compareArguments,
  'cmp.Or'(call) {
    const values = valuesOf(call);
    const first = values.find((one) => (one.kind === 'scalar' ? Boolean(one.value) : one.kind !== 'nothing'));
    return first?.kind === 'unknown' || first?.kind === 'either'
      ? unknownNonNull(call, ...values)
      : (first ?? values.at(-1));
  },
  'maps.Clone': clone,
  'maps.Keys': asFunction((map, call) => inAnyOrder(maps.keys(map, call), call)),
  'maps.Values': asFunction((map, call) => inAnyOrder(maps.values(map, call), call)),
  'maps.Copy': asFunction(maps.assign),
  'slices.Clone': clone,
  'slices.Collect': clone,
  'slices.Concat'(call) {
    const parts = valuesOf(call).map((part) => itemsOf(part, call));
    const { items, open } = concatItems(parts);
    const list = newList(call, copyItems(items, call), open);
    return parts.some(({ unordered }) => unordered) ? inAnyOrder(list, call) : list;
  },
  'slices.Contains': asFunction(lists.includes),
  'slices.ContainsFunc': asFunction(lists.some),
  'slices.Index': asFunction(lists.indexOf),
  'slices.IndexFunc': asFunction(lists.findIndex),
  'slices.Max': (call) => extreme({ ...call, args: exactItems(call.args[0]?.value, call) ?? [] }, Math.max),
  'slices.Min': (call) => extreme({ ...call, args: exactItems(call.args[0]?.value, call) ?? [] }, Math.min),
  'slices.Reverse'(call) {
    const [list] = valuesOf(call);
    const items = exactItems(list, call);
    return list?.kind === 'list' && items ? rewrite(list, items.toReversed(), call) : callUnknown(call);
  },
  'slices.Sort': (call) => sort(call.args[0]?.value, NATURALLY, call),
  'slices.SortFunc': (call) => sort(call.args[0]?.value, BY_CALLBACK, call),
  'slices.SortStableFunc': (call) => sort(call.args[0]?.value, BY_CALLBACK, call),
  'slices.Sorted': (call) => sort(clone(call), NATURALLY, call),
  'sort.Ints': (call) => sort(call.args[0]?.value, NATURALLY, call),
  'sort.Strings': (call) => sort(call.args[0]?.value, NATURALLY, call),
  'sort.Slice': sortByPositions,
  'sort.SliceStable': sortByPositions,
};

function callBack(call: Call, ...args: readonly (RuntimeValue | Item)[]): RuntimeValue {
  return callWith(call.args[1]?.value ?? unknownFrom(call), args, call);
}

function compareArguments(call: Call): RuntimeValue {
  return computedIfKnown(compare(call.args[0]?.value, call.args[1]?.value), call);
}

function clone(call: Call): RuntimeValue | undefined {
  const [source] = valuesOf(call);
  if (source?.kind !== 'list' && source?.kind !== 'dict')
    return source?.kind === 'either' ? unknownNonNull(call, source) : source;
  const copy = { ...copyWith(source, call, (part) => copyOf(part, call)), origin: call.span, computed: true };
  return source.kind === 'list' && source.cell.state.unordered ? inAnyOrder(copy, call) : copy;
}

function sort(list: RuntimeValue | undefined, order: Order, call: Call): RuntimeValue {
  if (list?.kind === 'nothing') return list;
  if (list?.kind !== 'list' || !isExact(list.cell.state)) return callUnknown(call);
  const { items } = list.cell.state;
  // A comparison may look items up by position, and any order to start from gives the same result.
  rewrite(list, items, call);
  const result = lists.sorted(items, (a, b) => order(a, b, call));
  return result ? rewrite(list, result, call) : callUnknown(call);
}

function sortByPositions(call: Call): RuntimeValue {
  const [list = unknownFrom(call)] = valuesOf(call);
  const positions = new Map(itemsOf(list, call).items.map((item, index) => [item, index]));
  const isLess = (a: Item, b: Item): Answer =>
    truthOf(callBack(call, ...[a, b].map((item) => computed(positions.get(item) ?? NaN, call))), call);
  const order: Order = (a, b) => Number(isLess(b, a)) - Number(isLess(a, b));
  return sort(list, order, call);
}
