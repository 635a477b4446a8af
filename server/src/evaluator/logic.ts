import { unknownBecause } from './basics';
import type { RuntimeValue, Site } from './data';
import { gapAt } from './gaps';
import { mergeAll } from './merge';

/** Answers here have three values: undefined means that we can't tell. */
export type Answer = boolean | undefined;

export function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

/** The answer that all agree on. */
export function agreed(answers: readonly Answer[]): Answer {
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function anyOf(answers: readonly Answer[]): Answer {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

export function allOf(answers: readonly Answer[]): Answer {
  return not(anyOf(answers.map(not)));
}

export function truthOf(value: RuntimeValue, at: Site): Answer {
  switch (value.kind) {
    case 'nothing':
      return false;
    case 'unknown':
      return value.truth;
    case 'external':
      return undefined;
    case 'either':
      return agreed(value.options.map((option) => truthOf(option, at)));
    case 'scalar':
    case 'list':
    case 'dict':
      return at.interpreter.semantics.truth(value);
    default:
      return true;
  }
}

export function isNothing(value: RuntimeValue): Answer {
  if (value.kind === 'either') return agreed(value.options.map(isNothing));
  if (value.kind === 'unknown') return value.nonNull ? false : undefined;
  if (value.kind === 'external') return value.isSdk && /\.[A-Z]\w*$/.test(value.name) ? false : undefined;
  return value.kind === 'nothing';
}

/** Equality of scalars, and identity of objects. */
export function isSame(left: RuntimeValue, right: RuntimeValue): Answer {
  if (left.kind === 'either') return agreed(left.options.map((option) => isSame(option, right)));
  if (right.kind === 'either') return isSame(right, left);
  if (left.kind === 'nothing' && right.kind === 'nothing') return !left.isNull === !right.isNull;
  if (left.kind === 'nothing') return isNothing(right);
  if (right.kind === 'nothing') return isNothing(left);
  if (left.kind === 'scalar' && right.kind === 'scalar') return left.value === right.value;
  const kinds = [left.kind, right.kind];
  if (kinds.some((kind) => ['unknown', 'external', 'pointer', 'function', 'builtin'].includes(kind))) return undefined;
  return 'cell' in left && 'cell' in right ? left.cell === right.cell : left === right;
}

/** What is left of a value in the branch where a test of it came out as `wanted`. */
export function narrow(value: RuntimeValue, wanted: boolean | 'nonNull', at: Site): RuntimeValue {
  if (value.kind === 'external') return narrow(unknownBecause(gapAt(at, value), value.origin), wanted, at);
  if (value.kind === 'unknown') {
    return wanted === 'nonNull'
      ? { ...value, nonNull: true }
      : { ...value, truth: wanted, nonNull: wanted || value.nonNull };
  }
  if (value.kind !== 'either') return value;
  const fits = (option: RuntimeValue): boolean =>
    wanted === 'nonNull' ? option.kind !== 'nothing' : truthOf(option, at) !== !wanted;
  const options = value.options.filter(fits).map((option) => narrow(option, wanted, at));
  return mergeAll(options, at);
}
