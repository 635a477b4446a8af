import type { Datum, Site } from './data';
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

export function truthOf(datum: Datum, at: Site): Answer {
  switch (datum.kind) {
    case 'nothing':
      return false;
    case 'unknown':
      return datum.truth;
    case 'external':
      return undefined;
    case 'either':
      return agreed(datum.options.map((option) => truthOf(option, at)));
    case 'scalar':
    case 'list':
    case 'dict':
      return at.machine.dialect.truth(datum);
    default:
      return true;
  }
}

export function isNothing(datum: Datum): Answer {
  if (datum.kind === 'either') return agreed(datum.options.map(isNothing));
  if (datum.kind === 'unknown') return datum.present ? false : undefined;
  if (datum.kind === 'external') return datum.isSdk && /\.[A-Z]\w*$/.test(datum.name) ? false : undefined;
  return datum.kind === 'nothing';
}

/** Equality of scalars, and identity of objects. */
export function isSame(left: Datum, right: Datum): Answer {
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

/** What is left of a datum on the path where a test of it came out as `wanted`. */
export function narrow(datum: Datum, wanted: boolean | 'present', at: Site): Datum {
  if (datum.kind === 'external') return narrow({ kind: 'unknown', origin: datum.origin }, wanted, at);
  if (datum.kind === 'unknown') {
    return wanted === 'present'
      ? { ...datum, present: true }
      : { ...datum, truth: wanted, present: wanted || datum.present };
  }
  if (datum.kind !== 'either') return datum;
  const fits = (option: Datum): boolean =>
    wanted === 'present' ? option.kind !== 'nothing' : truthOf(option, at) !== !wanted;
  return mergeAll(
    datum.options.filter(fits).map((option) => narrow(option, wanted, at)),
    at,
  );
}

/** The operators on which all our languages agree, for two numbers or two strings. */
export function commonOperator(
  operator: string,
  left: string | number | boolean,
  right: string | number | boolean,
): string | number | boolean | undefined {
  if (typeof left !== typeof right || typeof left === 'boolean') return undefined;
  if (operator === '<') return left < right;
  if (operator === '<=') return left <= right;
  if (operator === '>') return left > right;
  if (operator === '>=') return left >= right;
  if (typeof left === 'string' || typeof right !== 'number') return operator === '+' ? `${left}${right}` : undefined;
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  return operator === '*' ? left * right : undefined;
}
