import { posix } from 'node:path';
import { exactScalars, listOf } from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  type Datum,
  nothing,
  numberOf,
  present,
  type Site,
  stringOf,
  valuesOf,
} from '../../../evaluator/data';
import type { Scalar } from '../../../model/value';
import { printsItself, tupleOf } from './types';

const VERB = /%(0?)(\d{0,3})(?:\.(\d{1,2}))?(.)/gs;
const MAX_WORK = 1e6;

/** Functions of strings alone. */
const ON_STRINGS: Readonly<Record<string, (...texts: string[]) => Scalar | string[] | undefined>> = {
  'strings.Contains': (text, part) => text.includes(part),
  'strings.EqualFold': (text, other) => text.toLowerCase() === other.toLowerCase(),
  'strings.Fields': (text) => text.split(/\s+/).filter(Boolean),
  'strings.HasPrefix': (text, prefix) => text.startsWith(prefix),
  'strings.HasSuffix': (text, suffix) => text.endsWith(suffix),
  'strings.ReplaceAll': replaceAll,
  'strings.Split': (text, separator) => (separator ? text.split(separator) : Array.from(text)),
  'strings.ToLower': (text) => text.toLowerCase(),
  'strings.ToUpper': (text) => text.toUpperCase(),
  'strings.TrimPrefix': (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text),
  'strings.TrimSpace': (text) => text.trim(),
  'strings.TrimSuffix': (text, suffix) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text),
  'path.Join': (...paths) => posix.join(...paths),
  'path/filepath.Join': (...paths) => posix.join(...paths),
};

export const TEXT_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
  ...Object.fromEntries(Object.entries(ON_STRINGS).map(([name, run]) => [name, (call: Call) => onStrings(run, call)])),
  'fmt.Sprintf': (call) => sprintf(valuesOf(call), call),
  'fmt.Sprint': (call) => (call.args.length === 1 ? show(call) : present(call, ...valuesOf(call))),
  'strconv.Itoa': show,
  'strconv.FormatBool': show,
  'strconv.Atoi': (call) => parsed(call, parseInteger),
  'strconv.ParseBool': (call) => parsed(call, parseBoolean),
  'strings.Replace': (call) =>
    numberOf(call.args[3]?.value) === -1
      ? onStrings(replaceAll, { ...call, args: call.args.slice(0, 3) })
      : present(call),
  'strings.Join'(call) {
    const [list, separator] = valuesOf(call);
    const [parts, glue] = [exactScalars(list, call), stringOf(separator)];
    const length = parts?.reduce<number>((sum, part) => sum + String(part).length + (glue?.length ?? 0), 0) ?? 0;
    return parts && glue !== undefined && call.machine.allowsText(length)
      ? computed(parts.join(glue), call)
      : present(call, list);
  },
};

export function parseInteger(text: string): number | undefined {
  return /^-?(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : undefined;
}

export function parseBoolean(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

export function sprintf(values: readonly Datum[], at: Site): Datum {
  const [template, ...operands] = values;
  const pieces: (string | undefined)[] = [];
  let length = 0;
  const text = stringOf(template)?.replace(
    VERB,
    (_, zero: string, width: string, precision: string | undefined, verb: string) => {
      if (verb === '%') return verb;
      const piece = formatted(operands[pieces.length], verb, precision)?.padStart(Number(width), zero || ' ');
      const fits = at.machine.allowsText((length += piece?.length ?? 0));
      pieces.push(!fits || (zero && piece?.includes('-')) ? undefined : piece);
      return pieces.at(-1) ?? '';
    },
  );
  const isKnown = text !== undefined && pieces.length === operands.length && !pieces.includes(undefined);
  return isKnown ? computed(text, at) : present(at, ...values);
}

function formatted(datum: Datum | undefined, verb: string, precision?: string): string | undefined {
  if (datum?.kind !== 'scalar' || (printsItself(datum) && verb !== 'd')) return undefined;
  const { value, isFloat } = datum;
  if (isFloat && verb === 'f') return Number(value).toFixed(Number(precision ?? 6));
  if (precision !== undefined) return undefined;
  if (typeof value === 'boolean') return 'vt'.includes(verb) ? String(value) : undefined;
  if (typeof value === 'string') return 'vs'.includes(verb) ? value : undefined;
  const isPlain = !isFloat || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e21) || value === 0;
  return (verb === 'v' && isPlain) || (verb === 'd' && !isFloat) ? String(value) : undefined;
}

function show(call: Call): Datum {
  return sprintf([computed('%v', call), ...valuesOf(call)], call);
}

function replaceAll(text: string, old: string, replacement: string): string | undefined {
  return old && text.length * replacement.length < MAX_WORK ? text.split(old).join(replacement) : undefined;
}

function onStrings(run: (typeof ON_STRINGS)[string], call: Call): Datum {
  const texts = valuesOf(call).map(stringOf);
  const result =
    texts.length >= Math.max(run.length, 1) && texts.every((text) => text !== undefined) ? run(...texts) : undefined;
  if (result === undefined) return present(call, ...valuesOf(call));
  if (!Array.isArray(result)) return computed(result, call);
  const parts = result.map((part) => computed(part, call));
  return listOf(call, parts);
}

function parsed(call: Call, parse: (text: string) => Scalar | undefined): Datum | undefined {
  const text = stringOf(call.args[0]?.value);
  const value = text === undefined ? undefined : parse(text);
  if (text === '') return tupleOf(call, computed(parse('0') ?? 0, call), present(call));
  return value === undefined ? undefined : tupleOf(call, computed(value, call), nothing(call.span));
}
