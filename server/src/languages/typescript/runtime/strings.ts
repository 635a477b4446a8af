import { listOf } from '../../../evaluator/collections';
import {
  builtin,
  type Call,
  computed,
  type Datum,
  nothing,
  present,
  type Site,
  stringOf,
  valuesOf,
} from '../../../evaluator/data';
import type { Scalar } from '../../../model/value';

const METHODS = {
  string: new Set(
    `at charAt charCodeAt concat endsWith includes indexOf lastIndexOf padEnd padStart repeat replace replaceAll slice split
    startsWith substr substring toLowerCase toString toUpperCase trim trimEnd trimStart`.split(/\s+/),
  ),
  number: new Set(['toFixed', 'toString']),
  boolean: new Set(['toString']),
};
const MAX_MATCHED_LENGTH = 1000;

export function scalarMember(value: Scalar, name: string, at: Site): Datum | undefined {
  if (name === 'length' && typeof value === 'string') return computed(value.length, at);
  if (!METHODS[typeof value as keyof typeof METHODS].has(name)) return undefined;
  const method = Reflect.get(Object(value) as object, name) as (...args: unknown[]) => unknown;
  return builtin((call) => (fits(String(value), name, call) ? runPure(method, value, call) : undefined), at);
}

/** Runs one of our own runtime's functions, if every argument is known and simple. */
export function runPure(run: (...args: never[]) => unknown, self: unknown, call: Call): Datum | undefined {
  const canMatch = typeof self === 'string' && self.length <= MAX_MATCHED_LENGTH;
  const args = valuesOf(call).map((one) => {
    if (one.kind === 'nothing') return one.isNull ? null : undefined;
    return one.kind === 'scalar' ? one.value : ((canMatch ? toRegExp(one) : undefined) ?? one);
  });
  if (call.open || valuesOf(call).some((one, index) => one === args[index])) return undefined;
  let result: unknown;
  try {
    result = Reflect.apply(run, self, args);
  } catch {
    return undefined;
  }
  if (result === undefined) return nothing(call.span);
  if (Number.isNaN(result)) return { ...present(call), truth: false };
  if (!Array.isArray(result)) return computed(result as Scalar, call);
  return listOf(
    call,
    (result as string[]).map((part) => computed(part, call)),
  );
}

/** Refuses what would build a huge string. */
function fits(text: string, name: string, call: Call): boolean {
  const [first, second] = valuesOf(call).map((one) => (one.kind === 'scalar' ? one.value : ''));
  call.machine.spend(text.length >> 7);
  if (name === 'repeat') return call.machine.allowsText(text.length * Number(first));
  if (name.startsWith('pad')) return call.machine.allowsText(Number(first));
  return !name.startsWith('replace') || (text.length * String(second).length < 1e6 && !/\$['`]/.test(String(second)));
}

/** Only a pattern with no group and at most one repetition, which can't take long. */
function toRegExp(datum: Datum): RegExp | undefined {
  if (datum.kind !== 'dict' || datum.flavor !== 'regexp') return undefined;
  const [source, flags] = ['source', 'flags'].map((name) => stringOf(datum.cell.state.slots.get(name)?.value));
  if (source === undefined || source.includes('(') || source.split(/[*+?{]/).length > 2) return undefined;
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
