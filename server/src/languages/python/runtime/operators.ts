import type { Answer, Call, RuntimeValue, Site } from '../../../evaluator/api';
import {
  callPure,
  callUnknown,
  computed,
  computedIfKnown,
  concatItems,
  entriesOf,
  escape,
  exactItems,
  forEachOption,
  itemsOf,
  lists,
  MAX_LENGTH,
  newList,
  not,
  nothing,
  numbers,
  stringOf,
  strings,
  toList,
  unknownNonNull,
  update,
  valuesOf,
} from '../../../evaluator/api';
import { holdsKey, removeKey, union } from './dicts';
import { compare, equals, isIdentical } from './equality';
import { joinPath } from './files';
import { formatPercent } from './format';
import { extend, removeAt } from './lists';
import { arithmetic } from './numbers';
import { heldBy, integerOf, isMapping } from './values';

type Test = (left: RuntimeValue, right: RuntimeValue, at: Site) => Answer;

const TESTS = new Map<string, Test>([
  ['==', equals],
  ['!=', (left, right, at) => not(equals(left, right, at))],
  ['is', isIdentical],
  ['is not', (left, right) => not(isIdentical(left, right))],
  ['in', isIn],
  ['not in', (left, right, at) => not(isIn(left, right, at))],
]);

export function binary(operator: string, left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue | undefined {
  if (numbers.isComparison(operator))
    return computedIfKnown(numbers.holds(operator, compare(left, right, at)), at, left, right);
  const test = TESTS.get(operator);
  if (test) return computedIfKnown(test(left, right, at), at, left, right);
  if (!operator.endsWith('=')) return combine(operator, left, right, at);
  return forEachOption(
    left,
    at,
    (one) => inPlace(operator.slice(0, -1), one, right, at) ?? unknownNonNull(at, one, right),
  );
}

/** `del target[key]` and `del target.key` */
export function deleteItem(call: Call): RuntimeValue | undefined {
  const [target, key] = valuesOf(call);
  if (!target || !key) return undefined;
  return forEachOption(target, call, (one) => {
    const removed = one.kind === 'dict' ? removeKey(one, key, call) : one.kind === 'list' && removeAt(one, key, call);
    return removed ? nothing(call.span) : callUnknown(call);
  });
}

function isIn(wanted: RuntimeValue, source: RuntimeValue, at: Site): Answer {
  const part = stringOf(wanted);
  const text = stringOf(source);
  if (text !== undefined) return part === undefined ? undefined : text.includes(part);
  const options = source.kind === 'either' ? source.options : [source];
  if (options.every(isMapping)) return holdsKey(source, wanted, at);
  if (source.kind === 'class' || (source.kind === 'either' && options.some(({ kind }) => kind !== 'list')))
    return undefined;
  const set = source.kind === 'dict' && source.flavor === 'set' ? heldBy(source) : undefined;
  return lists.contains(set ?? source, wanted, at);
}

/** `+=` and `|=` change a list or a dict for everyone who holds it. */
function inPlace(operator: string, left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue | undefined {
  if (left.kind === 'list' && !left.flavor && operator === '+') extend(left, itemsOf(right, at), at);
  else if (left.kind === 'dict' && isMapping(left) && operator === '|')
    update(left, at, (entries) => entries.spread(entriesOf(right, at)));
  else if (left.kind === 'dict' ? !left.methods : left.kind === 'list' && !left.flavor) escape(left, at);
  else return combine(operator, left, right, at);
  return left.kind === 'dict' && left.type ? undefined : left;
}

function combine(operator: string, left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue | undefined {
  const either = (test: (value: RuntimeValue) => boolean): boolean =>
    [left, right].some((one) => (one.kind === 'either' ? one.options.some(test) : test(one)));
  const text = stringOf(left);
  if (operator === '%' && text !== undefined) return computedIfKnown(formatPercent(text, right, at), at, right);
  if (operator === '+' && text !== undefined) return lists.join([left, right], '', at);
  if (operator === '+' && either(({ kind }) => kind === 'list')) return joinLists(left, right, at);
  if (operator === '|' && either(isMapping)) return union([left, right], at);
  if (operator === '/' && left.kind === 'dict' && left.flavor === 'path') return joinPath(left, right, at);
  const result = arithmetic(operator, left, right, at);
  return result ?? (operator === '*' ? (repeated(left, right, at) ?? repeated(right, left, at)) : undefined);
}

function joinLists(left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue {
  const flavor = [left, right].find((one) => one.kind === 'list')?.flavor;
  return toList(concatItems([itemsOf(left, at), itemsOf(right, at)]), at, flavor);
}

function repeated(sequence: RuntimeValue, times: RuntimeValue, at: Site): RuntimeValue | undefined {
  const given = integerOf(times);
  if (given === undefined) return undefined;
  const count = Math.max(0, given);
  if (stringOf(sequence) !== undefined) return callPure(strings.repeat, [sequence, computed(count, at)], at);
  const items = sequence.kind === 'list' ? exactItems(sequence, at) : undefined;
  if (sequence.kind !== 'list' || !items || Math.max(items.length, 1) * count > MAX_LENGTH) return undefined;
  return newList(at, Array.from({ length: count }, () => items).flat(), false, { flavor: sequence.flavor });
}
