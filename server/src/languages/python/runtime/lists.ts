import { callWith } from '../../../evaluator/calls';
import { append, exactItems, isExact, itemsOf, newList, NO_ITEMS, toList } from '../../../evaluator/collections';
import {
  type Call,
  computed,
  fromAnswer,
  type Item,
  type Items,
  type List,
  nothing,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { gapAt } from '../../../evaluator/gaps';
import { truthOf } from '../../../evaluator/logic';
import { compare, equals } from './equality';
import { joinTexts } from './format';
import { integerOf, isMapping, isNone, methodOf, taking } from './values';

export function listMember(list: List, name: string, at: Site): RuntimeValue | undefined {
  const done = nothing(at.span);
  const replace = (items: readonly Item[] | undefined): RuntimeValue | undefined => {
    if (items) at.interpreter.write(list.cell, { ...NO_ITEMS, items });
    return items && done;
  };
  return methodOf(
    list,
    {
      append: taking('object', (call) => (append(list, call.args, call), done)),
      extend: taking('iterable', (call, source = unknownFrom(call)) => {
        const { items, open } = itemsOf(source, call);
        append(list, items, call, open);
        return done;
      }),
      insert: taking('index object', (call, index) => {
        const position = integerOf(index);
        return position === undefined
          ? undefined
          : replace(exactItems(list, call)?.toSpliced(position, 0, ...call.args.slice(1)));
      }),
      pop: taking('index', (call, index) => removeAt(list, index ?? computed(-1, call), call)),
      remove: taking('value', (call, value) => removeAt(list, positionOf(list, value, call), call) && done),
      clear: taking('', () => replace([])),
      reverse: taking('', (call) => replace(exactItems(list, call)?.toReversed())),
      sort: taking('key reverse', (call, key, reverse) => {
        call.interpreter.write(list.cell, sorted(list.cell.state, key, reverse, call));
        return done;
      }),
      copy: taking('', (call) => toList(list.cell.state, call)),
      index: taking('value', (call, value) => positionOf(list, value, call)),
      count: taking('value', (call, wanted = unknownFrom(call)) => {
        const answers = exactItems(list, call)?.map(({ value }) => equals(value, wanted, call));
        return answers && !answers.includes(undefined)
          ? computed(answers.filter(Boolean).length, call)
          : unknownNonNull(call);
      }),
    },
    name,
    at,
  );
}

/** Adds what a comprehension made to its result. */
export function addItem(call: Call): RuntimeValue {
  const [list] = valuesOf(call);
  if (list?.kind === 'list') append(list, call.args.slice(1), call);
  return nothing(call.span);
}

/** Gives what it removed. */
export function removeAt(list: List, index: RuntimeValue, at: Site): RuntimeValue | undefined {
  const items = exactItems(list, at);
  const position = integerOf(index);
  const removed = position === undefined ? undefined : items?.at(position);
  if (items && removed) at.interpreter.write(list.cell, { ...NO_ITEMS, items: items.toSpliced(position ?? 0, 1) });
  return removed?.value;
}

/** Where the order can't be told, the list is open: then no position in it is known. */
export function sorted(
  source: Items,
  key: RuntimeValue | undefined,
  reverse: RuntimeValue | undefined,
  at: Site,
): Items {
  const keyed = source.items.map((item) => ({
    item,
    key: key && !isNone(key) ? callWith(key, [item], at) : item.value,
  }));
  const isReversed = reverse ? truthOf(reverse, at) : false;
  const orders = new Set<number | undefined>();
  keyed.sort((a, b) => {
    const order = compare(a.key, b.key, at);
    orders.add(order);
    return (isReversed ? -1 : 1) * (order ?? 0);
  });
  const open = source.open || ((isReversed === undefined || orders.has(undefined)) && gapAt(at));
  return { ...NO_ITEMS, items: keyed.map(({ item }) => item), open };
}

/** `source[start:stop:step]` */
export function slice(call: Call): RuntimeValue | undefined {
  const [source = unknownFrom(call), ...given] = valuesOf(call);
  const [start, stop, step = 1] = given.map((bound) => (isNone(bound) ? undefined : (integerOf(bound) ?? NaN)));
  if (source.kind !== 'list' && stringOf(source) === undefined) return undefined;
  const state = itemsOf(source, call);
  const flavor = source.kind === 'list' ? source.flavor : undefined;
  if (!isExact(state) || !step || Number.isNaN(start) || Number.isNaN(stop)) {
    const items = state.items.map((item) => ({ ...item, maybe: true }));
    return source.kind === 'list' ? newList(call, items, gapAt(call), { flavor }) : unknownNonNull(call);
  }
  // Going backwards is going forwards through the reversed items.
  const mirrored = (bound: number | undefined): number | undefined =>
    bound === undefined || step > 0 ? bound : -1 - bound;
  const ordered = step > 0 ? state.items : state.items.toReversed();
  const items = ordered.slice(mirrored(start), mirrored(stop)).filter((_, index) => index % step === 0);
  const values = items.map(({ value }) => value);
  return source.kind === 'list' ? newList(call, items, false, { flavor }) : joinTexts(values, '', call);
}

/** The items to unpack into so many targets. The wrong number of them is an error, which the program may catch. */
export function unpackable(call: Call): RuntimeValue | undefined {
  const [source = unknownFrom(call), count] = valuesOf(call);
  const state = itemsOf(source, call);
  if (!isExact(state)) return source;
  return state.items.length === integerOf(count) ? toList(state, call) : undefined;
}

/** Whether a sequence pattern with so many parts, one of which may be a star, fits. */
export function isSequenceOf(call: Call): RuntimeValue {
  const [subject = unknownFrom(call), parts, star] = valuesOf(call);
  if (subject.kind === 'scalar' || subject.kind === 'nothing' || isMapping(subject)) return computed(false, call);
  const length = subject.kind === 'list' && subject.flavor !== 'view' ? exactItems(subject, call)?.length : undefined;
  const count = integerOf(parts) ?? 0;
  return fromAnswer(length === undefined ? undefined : integerOf(star) ? length >= count - 1 : length === count, call);
}

function positionOf(list: List, wanted: RuntimeValue | undefined, at: Site): RuntimeValue {
  const answers = (wanted && exactItems(list, at)?.map(({ value }) => equals(value, wanted, at))) ?? [];
  const position = answers.findIndex((answer) => answer !== false);
  return answers[position] ? computed(position, at) : unknownNonNull(at);
}
