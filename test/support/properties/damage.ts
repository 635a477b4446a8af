import fc from 'fast-check';
import { lineEnd, lineStart } from '../../../server/src/model/text';

const PIECES = [
  ...' \n\t:-#"\'`[]{}(),.;=&*|>$!?\\“😀\0',
  ...['{{', '}}', '${', '---\n', '{{ end }}', '\r\n', '\r', '...', '**', '//', '/*', '<<: ', '&a ', '*a', '"""'],
];
const WORDS = [
  '0',
  '-1',
  '1e999',
  '1.30',
  'null',
  'nil',
  'None',
  'true',
  '""',
  '[]',
  '{}',
  'x',
  '__proto__',
  'constructor',
];

/** Far beyond any sample's length, and taken modulo that. */
export const position = fc.noBias(fc.nat(9999));

export type ValueOf<A> = A extends fc.Arbitrary<infer T> ? T : never;

type Damage = (text: string, at: number, other: number, piece: string, word: string) => string;

const lineAt = (text: string, at: number) => text.slice(lineStart(text, at), lineEnd(text, at) + 1);
const splice = (text: string, start: number, end: number, inserted = '') =>
  text.slice(0, start) + inserted + text.slice(end);

const DAMAGES: Record<string, Damage> = {
  'cut a few characters': (text, at, other) => splice(text, at, at + 1 + (other % 12)),
  'cut the rest of a line': (text, at) => splice(text, at, lineEnd(text, at)),
  'cut a line': (text, at) => splice(text, lineStart(text, at), lineEnd(text, at) + 1),
  'cut the rest': (text, at) => text.slice(0, at),
  'type a piece': (text, at, _, piece) => splice(text, at, at, piece),
  'end a line with a piece': (text, at, _, piece) => splice(text, lineEnd(text, at), lineEnd(text, at), piece),
  'replace a word': (text, at, _, __, word) =>
    text.slice(0, at) + text.slice(at).replace(/(?<=[\s[(])("[^"\n]*"|[\w.-]+)/, word),
  'copy a stretch': (text, at, other) => splice(text, at, at, text.slice(other, other + 30)),
  'copy a line': (text, at, other) => splice(text, lineStart(text, at), lineStart(text, at), lineAt(text, other)),
  'repeat a line': (text, at) => splice(text, lineStart(text, at), lineStart(text, at), lineAt(text, at)),
  'join two lines': (text, at) => text.slice(0, at) + text.slice(at).replace(/\n\s*/, ' '),
  'use CRLF': (text) => text.replace(/\r?\n/g, '\r\n'),
};

export const damage = fc.record({
  kind: fc.constantFrom(...Object.keys(DAMAGES)),
  at: position,
  other: position,
  piece: fc.constantFrom(...PIECES),
  word: fc.constantFrom(...WORDS),
});

export function damaged(text: string, { kind, at, other, piece, word }: ValueOf<typeof damage>) {
  const offset = at % (text.length + 1);
  return { text: DAMAGES[kind]!(text, offset, other % (text.length + 1), piece, word), offset };
}
