import { escape } from '../../../evaluator/calls';
import { recordOf } from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  fromAnswer,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { forEachOption } from '../../../evaluator/flow';
import { type Answer, commonOperator, isNothing, isSame, not } from '../../../evaluator/logic';
import { hasKey, update } from '../../../evaluator/maps';

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
  ['%', (left, right) => left % right],
  ['**', (left, right) => left ** right],
  ['|', (left, right) => left | right],
  ['&', (left, right) => left & right],
  ['<<', (left, right) => left << right],
  ['>>', (left, right) => left >> right],
]);

export const UNARY_OPERATORS = new Map<string, Builtin['run']>([
  ['-', (call) => numeric(call, (value) => -value)],
  ['+', (call) => numeric(call, (value) => value)],
  ['~', (call) => numeric(call, (value) => ~value)],
  ['void', ({ span }) => nothing(span)],
  ['typeof', typeOf],
]);

export function binary(operator: string, left: RuntimeValue, right: RuntimeValue, at: Site): RuntimeValue | undefined {
  const equality = /^([=!])=(=?)$/.exec(operator);
  if (equality) {
    const answer = equality[2] ? isSame(left, right) : isLooselyEqual(left, right);
    return fromAnswer(equality[1] === '=' ? answer : not(answer), at);
  }
  if (operator === 'instanceof') return fromAnswer(isInstance(left, right), at);
  if (operator === 'in')
    return fromAnswer(right.kind === 'dict' && isPlain(right) ? hasKey(right, left, at) : undefined, at);
  if (operator === '+' && (stringOf(left) ?? stringOf(right)) !== undefined) return joinTexts([left, right], '', at);
  if (/^[<>]=?$/.test(operator) && [left, right].some((one) => one.kind === 'nothing' && !one.isNull))
    return computed(false, at);
  if (left.kind !== 'scalar' || right.kind !== 'scalar') return undefined;
  const result = ARITHMETIC.get(operator)?.(Number(left.value), Number(right.value));
  const value =
    result ??
    commonOperator(operator, left.value, right.value) ??
    commonOperator(operator, Number(left.value), Number(right.value));
  return value === undefined ? undefined : computed(value, at);
}

/** What `String(value)` gives. */
export function textOf(value: RuntimeValue): string | undefined {
  if (value.kind === 'nothing') return value.isNull ? 'null' : 'undefined';
  return value.kind === 'scalar' ? String(value.value) : undefined;
}

export function joinTexts(parts: readonly RuntimeValue[], separator: string, at: Site): RuntimeValue {
  const texts = parts.map(textOf);
  const length = texts.reduce((sum, text) => sum + (text?.length ?? 0) + separator.length, 0);
  const isKnown = !texts.includes(undefined) && at.interpreter.allowsText(length);
  return isKnown ? computed(texts.join(separator), at) : unknownNonNull(at, ...parts);
}

export function concatenate(call: Call): RuntimeValue {
  return joinTexts(valuesOf(call), '', call);
}

export function regularExpression(call: Call): RuntimeValue | undefined {
  const [source, flags = computed('', call)] = valuesOf(call);
  return source && { ...recordOf(call, { source, flags }), flavor: 'regexp' };
}

export function deleteMember(call: Call): RuntimeValue | undefined {
  const [target, key] = valuesOf(call);
  if (!target || !key) return undefined;
  return forEachOption(target, call, (option) => {
    if (option.kind === 'dict') update(option, call, (entries) => entries.remove(key));
    else escape(option, call);
    return computed(true, call);
  });
}

/** A `var` exists from the start of its function, unless a parameter has its name. */
export function hoist({ args, scope, span }: Call): RuntimeValue {
  const name = stringOf(args[0]?.value) ?? '';
  if (!scope.variables.has(name)) scope.declare(name, nothing(span));
  return nothing(span);
}

/** An object whose properties are all its own. */
export function isPlain(value: RuntimeValue): boolean {
  return value.kind === 'dict' && !value.type && !value.flavor;
}

function isInstance(value: RuntimeValue, type: RuntimeValue): Answer {
  if (value.kind === 'scalar' || value.kind === 'nothing') return false;
  if (value.kind !== 'dict' || type.kind !== 'class') return undefined;
  const descends = (one: RuntimeValue): boolean => one === type || (one.kind === 'class' && one.parents.some(descends));
  return value.type ? descends(value.type) || undefined : false;
}

function isLooselyEqual(left: RuntimeValue, right: RuntimeValue): Answer {
  if (left.kind === 'nothing') return isNothing(right);
  if (right.kind === 'nothing') return isNothing(left);
  if (left.kind !== 'scalar' || right.kind !== 'scalar') return undefined;
  return typeof left.value === typeof right.value
    ? left.value === right.value
    : Number(left.value) === Number(right.value);
}

function numeric(call: Call, operate: (value: number) => number): RuntimeValue {
  const [operand] = valuesOf(call);
  const value = operand?.kind === 'scalar' ? Number(operand.value) : numberOf(operand);
  return value === undefined ? unknownNonNull(call, operand) : computed(operate(value), call);
}

function typeOf(call: Call): RuntimeValue {
  const [operand] = valuesOf(call);
  switch (operand?.kind) {
    case 'scalar':
      return computed(typeof operand.value, call);
    case 'nothing':
      return computed(operand.isNull ? 'object' : 'undefined', call);
    case 'list':
    case 'dict':
      return computed('object', call);
    case 'function':
    case 'class':
      return computed('function', call);
    default:
      return unknownNonNull(call);
  }
}
