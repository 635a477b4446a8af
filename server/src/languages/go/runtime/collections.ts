import { callUnknown, callWith } from '../../../evaluator/calls';
import {
  concatItems,
  contains,
  exactItems,
  isExact,
  itemsOf,
  newDict,
  newList,
  sorted,
} from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  fromAnswer,
  type Item,
  nothing,
  numberOf,
  type RuntimeValue,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { type Answer, truthOf } from '../../../evaluator/logic';
import { entriesOf, listEntries, update } from '../../../evaluator/maps';
import { areEqual, extreme } from './operators';
import { inAnyOrder, rewrite } from './slices';
import { copyItems, isStruct, typeOf, withType } from './types';

type Order = (a: Item, b: Item, call: Call) => number | undefined;

const NATURALLY: Order = (a, b) => compare(a.value, b.value);
const BY_CALLBACK: Order = (a, b, call) => numberOf(callBack(call, a, b));

/** The packages `cmp`, `maps`, `slices` and `sort`. An iterator is a slice here. */
export const COLLECTION_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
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
  'maps.Keys': (call) => fromMap(call, (key) => key),
  'maps.Values': (call) => fromMap(call, (_, value) => value),
  'maps.Copy'(call) {
    const [target, source] = valuesOf(call);
    if (target?.kind !== 'dict' || !source) return callUnknown(call);
    update(target, call, (entries) => entries.spread(entriesOf(source, call), call.span));
    return nothing(call.span);
  },
  'slices.Clone': clone,
  'slices.Collect': clone,
  'slices.Concat'(call) {
    const parts = valuesOf(call).map((part) => itemsOf(part, call));
    const { items, open } = concatItems(parts);
    const list = newList(call, copyItems(items, call), open);
    return parts.some(({ unordered }) => unordered) ? inAnyOrder(list, call) : list;
  },
  'slices.Contains'(call) {
    const [list, wanted] = valuesOf(call);
    return fromAnswer(list && wanted && !isStruct(wanted) ? contains(list, wanted, call) : undefined, call);
  },
  'slices.ContainsFunc'(call) {
    const position = numberOf(indexWhere(call, (item) => truthOf(callBack(call, item), call)));
    return fromAnswer(position === undefined ? undefined : position >= 0, call);
  },
  'slices.Index': (call) => indexWhere(call, ({ value }) => call.args[1] && areEqual(value, call.args[1].value)),
  'slices.IndexFunc': (call) => indexWhere(call, (item) => truthOf(callBack(call, item), call)),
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

function compare(left: RuntimeValue | undefined, right: RuntimeValue | undefined): number | undefined {
  if (left?.kind !== 'scalar' || right?.kind !== 'scalar') return undefined;
  if (typeof left.value === 'string') return Buffer.from(left.value).compare(Buffer.from(String(right.value)));
  return Math.sign(Number(left.value) - Number(right.value));
}

function compareArguments(call: Call): RuntimeValue {
  return computed(compare(call.args[0]?.value, call.args[1]?.value) ?? NaN, call);
}

function clone(call: Call): RuntimeValue | undefined {
  const [source] = valuesOf(call);
  if (source?.kind === 'dict') {
    const { entries, open } = source.cell.state;
    return withType(newDict(call, entries, open, { zero: source.zero, type: source.type }), typeOf(source));
  }
  if (source?.kind !== 'list') return source?.kind === 'either' ? unknownNonNull(call, source) : source;
  const { items, open, unordered } = source.cell.state;
  const list = withType(newList(call, copyItems(items, call), open), typeOf(source));
  return unordered ? inAnyOrder(list, call) : list;
}

function fromMap(call: Call, pick: (key: Item, value: Item) => Item): RuntimeValue {
  const { items, open } = listEntries(call.args[0]?.value ?? unknownFrom(call), call, pick);
  return inAnyOrder(newList(call, items, open), call);
}

function indexWhere(call: Call, test: (item: Item) => Answer): RuntimeValue {
  const items = exactItems(call.args[0]?.value, call);
  for (const [position, item] of items?.entries() ?? []) {
    const answer = test(item);
    if (answer !== false) return answer ? computed(position, call) : unknownNonNull(call);
  }
  return items ? computed(-1, call) : unknownNonNull(call);
}

function sort(list: RuntimeValue | undefined, order: Order, call: Call): RuntimeValue {
  if (list?.kind === 'nothing') return list;
  if (list?.kind !== 'list' || !isExact(list.cell.state)) return callUnknown(call);
  const { items } = list.cell.state;
  // A comparison may look items up by position, and any order to start from gives the same result.
  rewrite(list, items, call);
  const result = sorted(items, (a, b) => order(a, b, call));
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
