import { lineEnd, lineStart } from '../../../model/text';

/** Stands for the word or string at the cursor in a repaired text. */
export const PLACEHOLDER = 'poolsense_cursor';

/** The word or string that is being typed. */
export interface TypedToken {
  readonly start: number;
  readonly end: number;
  readonly quote?: string;
  /** What closes the brackets that the line has opened before the token, innermost first. */
  readonly closers: string;
}

export interface RepairedText {
  readonly text: string;
  /** Where the placeholder starts. */
  readonly offset: number;
  /** The line before lacks its comma. */
  readonly addsComma?: boolean;
  /** All that follows the cursor is left out. */
  readonly truncates?: boolean;
}

const WORD = /[\p{L}\p{N}_$]/u;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** Undefined in a comment, and in a string that interpolates. */
export function tokenAt(text: string, offset: number, lineComment: string): TypedToken | undefined {
  const limit = lineEnd(text, offset);
  const { closers, quoteAt, isComment } = scan(text, lineStart(text, offset), offset, lineComment);
  if (isComment) return undefined;
  let start = offset;
  let end = offset;
  while (end < limit && WORD.test(text.charAt(end))) end++;
  if (quoteAt === undefined) {
    while (WORD.test(text.charAt(start - 1))) start--;
    return /["'`]/.test(text.charAt(start - 1) + text.charAt(end)) ? undefined : { start, end, closers };
  }
  const quote = text.charAt(quoteAt);
  const closing = endOfString(text, quoteAt, limit);
  // In `{ a: "x, b: "y" }` the quote that seems to close the string opens the next one.
  const isClosed = closing !== undefined && scan(text, closing, limit, lineComment).quoteAt === undefined;
  if (isClosed) end = closing;
  const interpolates =
    WORD.test(text.charAt(quoteAt - 1)) || (quote === '`' && text.slice(quoteAt, end).includes('${'));
  return interpolates ? undefined : { start: quoteAt, end, quote, closers };
}

/**
 * Copies of the text with a placeholder for the token and the rest of the line completed in each likely way, least
 * change first. No parser recovers well enough by itself: it takes the next line for the missing value.
 */
export function* repairs(
  text: string,
  { start, end, closers }: TypedToken,
  lineComment: string,
): Generator<RepairedText> {
  const before = text.slice(0, start);
  const after = text.slice(end);
  const startsLine = before.slice(lineStart(text, start)).trim() === '';
  const unclosed = Array.from({ length: Math.min(closers.length, 4) }, (_, index) => closers.slice(0, index + 1));
  const endings = ['', ',', ': 0,', ...unclosed.flatMap((brackets) => [`${brackets},`, brackets, `: 0${brackets},`])];
  for (const lead of startsLine ? ['', ','] : ['']) {
    for (const ending of lead ? [',', ': 0,'] : endings) {
      yield { text: before + lead + PLACEHOLDER + ending + after, offset: start + lead.length, addsComma: lead !== '' };
    }
  }
  // Nothing closes the declaration yet, or what follows is broken: end the text here.
  const allClosers = scan(text, 0, start, lineComment).closers;
  for (const ending of ['', ': 0']) {
    yield { text: `${before}${PLACEHOLDER}${ending}${allClosers}\n`, offset: start, truncates: true };
  }
}

interface Scan {
  readonly closers: string;
  /** Where the string that `to` is in starts. */
  readonly quoteAt?: number;
  readonly isComment?: boolean;
}

function scan(text: string, from: number, to: number, lineComment: string): Scan {
  const open: string[] = [];
  const closers = (): string => open.toReversed().join('');
  for (let at = from; at < to; at++) {
    const character = text.charAt(at);
    if (text.startsWith(lineComment, at)) {
      at = lineEnd(text, at);
      if (at >= to) return { closers: closers(), isComment: true };
    } else if (lineComment === '//' && text.startsWith('/*', at)) {
      at = text.indexOf('*/', at + 2) + 1;
      if (at === 0 || at >= to) return { closers: closers(), isComment: true };
    } else if ('"\'`'.includes(character)) {
      const limit = lineEnd(text, at);
      const end = endOfString(text, at, limit);
      if ((end ?? limit + 1) > to) return { closers: closers(), quoteAt: at };
      at = (end ?? limit) - 1;
    } else if (character === open.at(-1)) open.pop();
    else if (character in CLOSERS) open.push(CLOSERS[character] ?? '');
  }
  return { closers: closers() };
}

function endOfString(text: string, start: number, limit: number): number | undefined {
  for (let at = start + 1; at < limit; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[start]) return at + 1;
  }
  return undefined;
}
