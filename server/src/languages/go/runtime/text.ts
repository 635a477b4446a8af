import { posix } from 'node:path';
import { append, exactScalars, libraryObject, listOf } from '../../../evaluator/collections';
import {
  type Builtin,
  builtin,
  type Call,
  computed,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import type { Scalar } from '../../../model/value';
import { trimmed } from '../../code/strings';
import { sprint, sprintf } from './format';
import { type Basic, conform, tupleOf } from './types';

const MAX_WORK = 1e6;

const ASCII = /^[ -~]*$/;
/** Go takes the first of these for a space, and JavaScript the second. */
const DISPUTED_SPACE = /[\x85\ufeff]/;

/** Functions of strings alone. */
const ON_STRINGS: Readonly<Record<string, (...texts: string[]) => Scalar | string[] | undefined>> = {
  'encoding/base64.StdEncoding.EncodeToString': (text) => Buffer.from(text).toString('base64'),
  'strings.Contains': (text, part) => text.includes(part),
  'strings.Count': (text, part) => (part ? text.split(part).length - 1 : undefined),
  'strings.EqualFold': (text, other) =>
    ASCII.test(text + other) ? text.toLowerCase() === other.toLowerCase() : undefined,
  'strings.Fields': (text) => (DISPUTED_SPACE.test(text) ? undefined : text.split(/\s+/).filter(Boolean)),
  'strings.HasPrefix': (text, prefix) => text.startsWith(prefix),
  'strings.HasSuffix': (text, suffix) => text.endsWith(suffix),
  'strings.Index': (text, part) => Buffer.from(text).indexOf(part),
  'strings.ReplaceAll': (text, old, replacement) => replace(text, old, replacement, -1),
  'strings.Split': (text, separator) => (separator ? text.split(separator) : Array.from(text)),
  'strings.Title': (text) =>
    ASCII.test(text) ? text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()) : undefined,
  'strings.ToLower': (text) => inCase(text, (letter) => letter.toLowerCase()),
  'strings.ToUpper': (text) => inCase(text, (letter) => letter.toUpperCase()),
  'strings.Trim': (text, cutset) => trimmed(text, cutset, true, true),
  'strings.TrimLeft': (text, cutset) => trimmed(text, cutset, true, false),
  'strings.TrimRight': (text, cutset) => trimmed(text, cutset, false, true),
  'strings.TrimPrefix': (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
  'strings.TrimSpace': (text) => (DISPUTED_SPACE.test(text) ? undefined : text.trim()),
  'strings.TrimSuffix': (text, suffix) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text),
  'path.Join': joinPaths,
  'path/filepath.Join': joinPaths,
};

export const TEXT_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
  ...Object.fromEntries(Object.entries(ON_STRINGS).map(([name, run]) => [name, (call: Call) => onStrings(run, call)])),
  'fmt.Sprintf': (call) => sprintf(valuesOf(call), call),
  'fmt.Sprint': sprint,
  'strconv.Itoa': (call) => show('%d', call),
  'strconv.FormatBool': (call) => show('%t', call),
  'strconv.FormatInt': (call) => (numberOf(call.args[1]?.value) === 10 ? show('%d', call) : unknownNonNull(call)),
  'strconv.Quote': (call) => show('%q', call),
  'strconv.Atoi': (call) => parsed(call, parseInteger),
  'strconv.ParseBool': (call) => parsed(call, parseBoolean),
  'strconv.ParseFloat': (call) => parsed(call, parseFloat64, 'float'),
  'strconv.ParseInt': (call) => (numberOf(call.args[1]?.value) === 10 ? parsed(call, parseInteger) : undefined),
  'strings.Cut'(call) {
    const [text, separator] = valuesOf(call).map(stringOf);
    const [before, after] = (text !== undefined && separator ? splitAtMost(text, separator, 2) : undefined) ?? [];
    if (before === undefined) return unknownNonNull(call, ...valuesOf(call));
    return tupleOf(call, ...[before, after ?? '', after !== undefined].map((part) => computed(part, call)));
  },
  'strings.Join': (call) => join(call.args[0]?.value, stringOf(call.args[1]?.value), call),
  'strings.NewReplacer': newReplacer,
  'strings.Repeat': counted(
    (count) => (text) => (count >= 0 && text.length * count < MAX_WORK ? text.repeat(count) : undefined),
  ),
  'strings.Replace': counted((count) => (text, old, replacement) => replace(text, old, replacement, count)),
  'strings.SplitN': counted((count) => (text, separator) => splitAtMost(text, separator, count)),
};

export function parseInteger(text: string): number | undefined {
  return /^-?(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : undefined;
}

export function parseBoolean(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

export function parseFloat64(text: string): number | undefined {
  return /^-?\d{1,15}(\.\d{1,15})?$/.test(text) ? Number(text) : undefined;
}

/** The methods of a `strings.Builder`, which is a list of what was written to it. */
export function builderMethod(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  if (target.kind !== 'list' || target.flavor !== 'builder') return undefined;
  if (name === 'String') return builtin((call) => join(target, '', call), at);
  if (name !== 'WriteString') return undefined;
  return builtin((call) => {
    append(target, call.args, call);
    return unknownNonNull(call);
  }, at);
}

function join(list: RuntimeValue | undefined, glue: string | undefined, at: Site): RuntimeValue {
  const parts = exactScalars(list, at);
  const length = parts?.reduce<number>((sum, part) => sum + String(part).length + (glue?.length ?? 0), 0) ?? 0;
  return parts && glue !== undefined && at.interpreter.allowsText(length)
    ? computed(parts.join(glue), at)
    : unknownNonNull(at, list);
}

/** Go changes each letter by itself, and never into two as JavaScript does with `ß`. */
function inCase(text: string, change: (letter: string) => string): string | undefined {
  const changed = Array.from(text, change).join('');
  return changed.length === text.length ? changed : undefined;
}

/** Unlike Node, Go drops a slash at the end, and gives no `.` for parts that are all empty. */
function joinPaths(...paths: string[]): string {
  return paths.some(Boolean) ? posix.join(...paths, '.') : '';
}

function show(verb: string, call: Call): RuntimeValue {
  return sprintf([computed(verb, call), ...valuesOf(call).slice(0, 1)], call);
}

/** A negative limit is none. */
function splitAtMost(text: string, separator: string, limit: number): string[] | undefined {
  const parts = separator && limit !== 0 ? text.split(separator) : undefined;
  if (!parts || limit < 0 || parts.length <= limit) return parts;
  return [...parts.slice(0, limit - 1), parts.slice(limit - 1).join(separator)];
}

function replace(text: string, old: string, replacement: string, count: number): string | undefined {
  const parts = splitAtMost(text, old, count < 0 ? count : count + 1);
  return text.length * replacement.length < MAX_WORK ? parts?.join(replacement) : undefined;
}

function newReplacer(made: Call): RuntimeValue | undefined {
  const texts = valuesOf(made).map(stringOf);
  const olds = texts.filter((_, index) => index % 2 === 0);
  if (texts.includes(undefined) || olds.includes('') || olds.length === 0) return undefined;
  const pattern = new RegExp(olds.map((old = '') => old.replace(/[^\w]/g, '\\$&')).join('|'), 'g');
  const run = (text: string): string | undefined =>
    text.length * texts.join('').length < MAX_WORK
      ? text.replace(pattern, (old) => texts[2 * olds.indexOf(old) + 1] ?? '')
      : undefined;
  return libraryObject(made, (name) => (name === 'Replace' ? (call) => onStrings(run, call) : undefined));
}

/** A function of strings and then a count. */
function counted(make: (count: number) => (typeof ON_STRINGS)[string]): Builtin['run'] {
  return (call) => {
    const count = numberOf(call.args.at(-1)?.value);
    return count === undefined
      ? unknownNonNull(call, ...valuesOf(call))
      : onStrings(make(count), { ...call, args: call.args.slice(0, -1) });
  };
}

function onStrings(run: (typeof ON_STRINGS)[string], call: Call): RuntimeValue {
  const texts = valuesOf(call).map(stringOf);
  const result =
    texts.length >= Math.max(run.length, 1) && texts.every((text) => text !== undefined) ? run(...texts) : undefined;
  if (result === undefined) return unknownNonNull(call, ...valuesOf(call));
  if (!Array.isArray(result)) return computed(result, call);
  const parts = result.map((part) => computed(part, call));
  return listOf(call, parts);
}

function parsed(
  call: Call,
  parse: (text: string) => Scalar | undefined,
  kind: Basic = 'int',
): RuntimeValue | undefined {
  const text = stringOf(call.args[0]?.value);
  const value = text === undefined ? undefined : parse(text);
  if (text === '') return tupleOf(call, computed(parse('0') ?? 0, call), unknownNonNull(call));
  return value === undefined ? undefined : tupleOf(call, conform({ kind }, computed(value, call)), nothing(call.span));
}
