import type { Answer, Item, Primitive, RuntimeValue, Site } from '../../../evaluator/api';
import { agreed, allOf, isExact, isNothing, stringOf } from '../../../evaluator/api';
import { isOpaque } from './traits';
import { isMapping, numeric } from './values';

const MAX_DEPTH = 32;

/** `left == right` */
export function equals(left: RuntimeValue, right: RuntimeValue, at: Site, depth = 0): Answer {
  at.interpreter.spend(1);
  if (left.kind === 'nothing' || right.kind === 'nothing') return isIdentical(left, right);
  if (left.kind === 'scalar' && right.kind === 'scalar') return scalarsEqual(left, right);
  if (!isBuiltIn(left) || !isBuiltIn(right) || depth > MAX_DEPTH) return undefined;
  const same = (a: Item, b: Item | undefined): Answer => (b ? equals(a.value, b.value, at, depth + 1) : false);
  if (left.kind === 'list' && right.kind === 'list' && left.flavor === right.flavor) {
    const a = left.cell.state;
    const b = right.cell.state;
    if (!isExact(a) || !isExact(b)) return undefined;
    return a.items.length === b.items.length && allOf(a.items.map((item, index) => same(item, b.items[index])));
  }
  if (left.kind !== 'dict' || right.kind !== 'dict') return false;
  const a = left.cell.state;
  const b = right.cell.state;
  if (!isExact(a) || !isExact(b)) return undefined;
  return (
    a.entries.size === b.entries.size &&
    allOf(Array.from(a.entries, ([name, entry]) => same(entry, b.entries.get(name))))
  );
}

/** `left is right` */
export function isIdentical(left: RuntimeValue, right: RuntimeValue): Answer {
  if (left.kind === 'either') return agreed(left.options.map((option) => isIdentical(option, right)));
  if (right.kind === 'either') return isIdentical(right, left);
  if (left.kind === 'external' || right.kind === 'external') return undefined;
  if (left.kind === 'nothing' || right.kind === 'nothing') return isNothing(left.kind === 'nothing' ? right : left);
  if (left.kind === 'scalar' && right.kind === 'scalar') {
    if (left.value !== right.value) return false;
    const isSingleton =
      typeof left.value === 'boolean' || (left.member?.type && left.member.type === right.member?.type);
    return isSingleton ? true : undefined;
  }
  if ('cell' in left && 'cell' in right) return left.cell === right.cell;
  return isBuiltIn(left) && isBuiltIn(right) ? false : undefined;
}

/** Below zero if `left` sorts first. */
export function compare(left: RuntimeValue, right: RuntimeValue, at: Site, depth = 0): number | undefined {
  at.interpreter.spend(1);
  const a = numeric(left);
  const b = numeric(right);
  if (a !== undefined && b !== undefined) return a - b;
  const first = stringOf(left);
  const second = stringOf(right);
  if (first !== undefined && second !== undefined)
    return /[\ud800-\udfff]/.test(first + second) ? undefined : Number(first > second) - Number(first < second);
  if (left.kind !== 'list' || right.kind !== 'list' || depth > MAX_DEPTH) return undefined;
  const these = left.cell.state;
  const those = right.cell.state;
  if (!isExact(these) || !isExact(those) || !isBuiltIn(left) || left.flavor !== right.flavor) return undefined;
  for (const [index, { value }] of these.items.entries()) {
    const other = those.items[index];
    const order = other ? compare(value, other.value, at, depth + 1) : 1;
    if (order !== 0) return order;
  }
  return these.items.length - those.items.length;
}

function isBuiltIn(value: RuntimeValue): boolean {
  if (value.kind === 'list') return value.flavor === undefined || value.flavor === 'tuple';
  return value.kind === 'scalar' || isMapping(value);
}

function scalarsEqual(left: Primitive, right: Primitive): boolean {
  if (isOpaque(left) || isOpaque(right)) return left.member?.type === right.member?.type && left.value === right.value;
  return (numeric(left) ?? left.value) === (numeric(right) ?? right.value);
}
