import { exactItems, exactScalars, listOf } from '../../../evaluator/collections';
import {
  builtin,
  type Call,
  computed,
  type Primitive,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import type { Scalar } from '../../../model/value';
import { trimmed } from '../../code/strings';
import { formatBraces, fromText, joinTexts, pad, zeroFill } from './format';
import { bytesOf } from './texts';
import { hasKeywords, integerOf, isNone, type Run, taking } from './values';

const MAX_WIDTH = 10_000;
const SPACE = ' \t\n\r\v\f\x1c\x1d\x1e\x1f';

type Result = Scalar | string[] | undefined;
type Method = (text: string, first: RuntimeValue | undefined, second: RuntimeValue | undefined, at: Site) => Result;

/** The rules for case and for classes of characters differ between runtimes beyond ASCII. */
const ASCII_METHODS = new Map<string, (text: string) => Result>(
  Object.entries({
    lower: (text: string) => text.toLowerCase(),
    casefold: (text: string) => text.toLowerCase(),
    upper: (text: string) => text.toUpperCase(),
    capitalize,
    title: (text: string) => text.replace(/[a-z]+/gi, capitalize),
    isdigit: (text: string) => /^\d+$/.test(text),
    isalpha: (text: string) => /^[a-z]+$/i.test(text),
    isalnum: (text: string) => /^[a-z\d]+$/i.test(text),
    islower: (text: string) => /[a-z]/.test(text) && !/[A-Z]/.test(text),
    isupper: (text: string) => /[A-Z]/.test(text) && !/[a-z]/.test(text),
    splitlines: (text: string) => (text ? text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/) : []),
  }),
);

const METHODS = new Map<string, readonly [parameters: string, Method]>(
  Object.entries<readonly [string, Method]>({
    strip: ['chars', (text, characters) => strip(text, characters, true, true)],
    lstrip: ['chars', (text, characters) => strip(text, characters, true, false)],
    rstrip: ['chars', (text, characters) => strip(text, characters, false, true)],
    startswith: ['prefix', (text, prefix, _, at) => choices(prefix, at)?.some((one) => text.startsWith(one))],
    endswith: ['suffix', (text, suffix, _, at) => choices(suffix, at)?.some((one) => text.endsWith(one))],
    removeprefix: withText((text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
    removesuffix: withText((text, suffix) => (text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
    count: withText((text, part) => text.split(part).length - 1),
    find: withText((text, part) => (text.includes(part) ? Array.from(text.slice(0, text.indexOf(part))).length : -1)),
    partition: withText((text, separator) => {
      const [head = '', ...rest] = text.split(separator);
      return [head, rest.length > 0 ? separator : '', rest.join(separator)];
    }),
    replace: ['old new', replace],
    split: ['sep maxsplit', (text, separator, limit) => split(text, separator, limit, false)],
    rsplit: ['sep maxsplit', (text, separator, limit) => split(text, separator, limit, true)],
    zfill: ['width', (text, width) => widened(width, (size) => zeroFill(text, size))],
    ljust: ['width fillchar', (text, width, fill) => justify(text, width, fill, '<')],
    rjust: ['width fillchar', (text, width, fill) => justify(text, width, fill, '>')],
  }),
);

export function stringMember(self: Primitive, text: string, name: string, at: Site): RuntimeValue | undefined {
  const run = stringMethod(text, name);
  if (!run) return undefined;
  return builtin((call) => {
    call.interpreter.spend(text.length >> 5);
    const keywords = Array.from(call.named?.entries.values() ?? [], ({ value }) => value);
    return run(call) ?? unknownNonNull(call, self, ...valuesOf(call), ...keywords);
  }, at);
}

export function formatCall(template: string, call: Call): RuntimeValue | undefined {
  const keywords = [...(call.named?.entries ?? [])].filter(([, { maybe }]) => !maybe);
  const text = formatBraces(template, valuesOf(call), new Map(keywords.map(([name, { value }]) => [name, value])));
  return text === undefined ? undefined : fromText(text, call);
}

function stringMethod(text: string, name: string): Run | undefined {
  if (name === 'format') return (call) => formatCall(text, call);
  if (name === 'encode')
    return taking('encoding', (at) =>
      isAscii(text) && !/16|32/.test(stringOf(at.args[0]?.value) ?? '') ? bytesOf(text, at) : undefined,
    );
  if (name === 'join') {
    return (call) => {
      const parts = hasKeywords(call) ? undefined : exactItems(call.args[0]?.value, call)?.map(({ value }) => value);
      return parts && joinTexts(parts, text, call);
    };
  }
  const simple = ASCII_METHODS.get(name);
  const [parameters = '', method] = METHODS.get(name) ?? [];
  if (!simple && !method) return undefined;
  return taking(parameters, (call, first, second) => {
    const result = method ? method(text, first, second, call) : isAscii(text) ? simple?.(text) : undefined;
    if (!Array.isArray(result)) return result === undefined ? undefined : computed(result, call);
    const parts = result.map((part) => computed(part, call));
    return { ...listOf(call, parts), flavor: name === 'partition' ? 'tuple' : undefined };
  });
}

function isAscii(text: string): boolean {
  return !/[^ -~\t\r\n]/.test(text);
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
}

/** A method whose one argument is a string that is not empty. */
function withText(run: (text: string, other: string) => Result): readonly [string, Method] {
  return [
    'sub',
    (text, given) => {
      const other = stringOf(given);
      return other ? run(text, other) : undefined;
    },
  ];
}

function choices(given: RuntimeValue | undefined, at: Site): string[] | undefined {
  const all = given?.kind === 'list' ? exactScalars(given, at) : [stringOf(given)];
  return all?.every((one) => typeof one === 'string') ? all : undefined;
}

function strip(text: string, given: RuntimeValue | undefined, left: boolean, right: boolean): Result {
  const unwanted = isNone(given) ? SPACE : stringOf(given);
  if (unwanted === undefined) return undefined;
  const kept = trimmed(text, unwanted, left, right);
  // Other scripts have more kinds of space.
  return isNone(given) && /[\s\x85]/.test((left ? kept.slice(0, 1) : '') + (right ? kept.slice(-1) : ''))
    ? undefined
    : kept;
}

function replace(text: string, old: RuntimeValue | undefined, replacement: RuntimeValue | undefined, at: Site): Result {
  const from = stringOf(old);
  const to = stringOf(replacement);
  if (!from || to === undefined) return undefined;
  const parts = text.split(from);
  return at.interpreter.allowsText(parts.length * to.length) ? parts.join(to) : undefined;
}

function split(
  text: string,
  given: RuntimeValue | undefined,
  limit: RuntimeValue | undefined,
  fromRight: boolean,
): Result {
  if (isNone(given)) return limit || !isAscii(text) ? undefined : text.split(/\s+/).filter(Boolean);
  const separator = stringOf(given);
  const count = limit ? integerOf(limit) : -1;
  if (!separator || count === undefined || (fromRight && separator.length > 1)) return undefined;
  const parts = text.split(separator);
  if (count < 0 || count >= parts.length) return parts;
  const joined = parts.splice(fromRight ? 0 : count, parts.length - count).join(separator);
  return fromRight ? [joined, ...parts] : [...parts, joined];
}

function widened(width: RuntimeValue | undefined, run: (width: number) => string): Result {
  const size = integerOf(width);
  return size !== undefined && size <= MAX_WIDTH ? run(size) : undefined;
}

function justify(text: string, width: RuntimeValue | undefined, fill: RuntimeValue | undefined, align: string): Result {
  const character = fill ? stringOf(fill) : ' ';
  return character?.length === 1 ? widened(width, (size) => pad(text, size, align, character)) : undefined;
}
