import type { NativeFunction, Plain, Primitive, PureFunction, RuntimeValue, Site } from '../../../evaluator/api';
import {
  argumentsOf,
  builtin,
  callPure,
  exactValues,
  lists,
  pure,
  stringOf,
  strings,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/api';
import { formatCall, pad, zeroFill } from './format';
import { bytesOf } from './texts';
import { taking } from './values';

const MAX_WIDTH = 10_000;
const SPACE = ' \t\n\r\v\f\x1c\x1d\x1e\x1f';

/** Each method with the keywords of its parameters. The text itself is the function's first argument. */
const METHODS: Readonly<Record<string, readonly [parameters: string, PureFunction]>> = {
  lower: ['', strings.inAscii(strings.lower)],
  casefold: ['', strings.inAscii(strings.lower)],
  upper: ['', strings.inAscii(strings.upper)],
  capitalize: ofAscii(capitalize),
  title: ofAscii((text) => text.replace(/[a-z]+/gi, capitalize)),
  isdigit: ofAscii((text) => /^\d+$/.test(text)),
  isalpha: ofAscii((text) => /^[a-z]+$/i.test(text)),
  isalnum: ofAscii((text) => /^[a-z\d]+$/i.test(text)),
  islower: ofAscii((text) => /[a-z]/.test(text) && !/[A-Z]/.test(text)),
  isupper: ofAscii((text) => /[A-Z]/.test(text) && !/[a-z]/.test(text)),
  splitlines: ofAscii((text) => (text ? text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/) : [])),
  strip: ['chars', strip('both')],
  lstrip: ['chars', strip('start')],
  rstrip: ['chars', strip('end')],
  startswith: ['prefix', strings.startsWith],
  endswith: ['suffix', strings.endsWith],
  removeprefix: ['prefix', strings.withoutPrefix],
  removesuffix: ['suffix', strings.withoutSuffix],
  count: ['sub', strings.count],
  replace: ['old new count', strings.replace],
  find: ['sub', pure(['text', 'text'], find)],
  partition: ['sep', pure(['text', 'text'], partition)],
  split: ['sep maxsplit', split(false)],
  rsplit: ['sep maxsplit', split(true)],
  zfill: [
    'width',
    pure(['text', 'integer'], (text, width) => (width <= MAX_WIDTH ? zeroFill(text, width) : undefined)),
  ],
  ljust: ['width fillchar', justify('<')],
  rjust: ['width fillchar', justify('>')],
};

export function stringMember(self: Primitive, name: string, at: Site): RuntimeValue | undefined {
  const run = stringMethod(self, name);
  return run && builtin((call) => run(call) ?? unknownNonNull(call, ...argumentsOf(call)), at);
}

function stringMethod(self: Primitive, name: string): NativeFunction | undefined {
  const text = String(self.value);
  if (name === 'format') return (call) => formatCall(text, valuesOf(call), call.named, call);
  if (name === 'encode') {
    return taking('encoding', (at, encoding) =>
      strings.isAscii(text) && !/16|32/.test(stringOf(encoding) ?? '') ? bytesOf(text, at) : undefined,
    );
  }
  if (name === 'join') {
    return taking('iterable', (at, source) => {
      const parts = exactValues(source, at);
      return parts && lists.join(parts, text, at);
    });
  }
  const [parameters = '', run] = (Object.hasOwn(METHODS, name) ? METHODS[name] : undefined) ?? [];
  if (!run) return undefined;
  return taking(parameters, (call, ...args) => {
    const result = callPure(run, [self, ...args], call);
    return name === 'partition' && result.kind === 'list' ? { ...result, flavor: 'tuple' } : result;
  });
}

function ofAscii(run: (text: string) => Plain): readonly [string, PureFunction] {
  return ['', strings.inAscii(pure(['text'], run))];
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
}

function find(text: string, part: string): number {
  return text.includes(part) ? Array.from(text.slice(0, text.indexOf(part))).length : -1;
}

function partition(text: string, separator: string): Plain | undefined {
  const [head, tail] = strings.splitAt(text, separator, 1) ?? [];
  return head === undefined ? undefined : [head, tail === undefined ? '' : separator, tail ?? ''];
}

function strip(ends: 'start' | 'end' | 'both'): PureFunction {
  // Other scripts have more kinds of space.
  const otherSpace = { start: /^[\s\x85]/, end: /[\s\x85]$/, both: /^[\s\x85]|[\s\x85]$/ }[ends];
  return ([text, unwanted], budget) => {
    const kept = strings.trim(ends)([text, unwanted ?? SPACE], budget);
    return unwanted === undefined && otherSpace.test(String(kept)) ? undefined : kept;
  };
}

function split(fromEnd: boolean): PureFunction {
  // From the end, a longer separator may match in other places: "aaa".rsplit("aa") is ["a", ""].
  const atSeparator = pure(['text', 'text', 'integer?'], (text, separator, cuts) =>
    fromEnd && separator.length > 1 ? undefined : strings.splitAt(text, separator, cuts, fromEnd),
  );
  return (args, budget) => (args[1] === undefined ? strings.inAscii(strings.words) : atSeparator)(args, budget);
}

function justify(align: string): PureFunction {
  return pure(['text', 'integer', 'text?'], (text, width, fill = ' ') =>
    fill.length === 1 && width <= MAX_WIDTH ? pad(text, width, align, fill) : undefined,
  );
}
