import { distance } from 'fastest-levenshtein';

/** `a, b or c` */
export function listOf(words: readonly (string | number | boolean)[], conjunction: 'and' | 'or' = 'and'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${String(words.at(-1))}`;
}

/** `1,536` or `3.5`. Intl would do it too, but loading its data slows start-up. */
export function figure(number: number): string {
  return String(Math.round(number * 10) / 10).replace(/\B(?=(\d{3})+(?!\d))/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A user's text on one line and of a size that suits a message. */
export function excerpt(text: string, limit = 80): string {
  const line = text.slice(0, limit * 4).replace(/[\s\p{Cc}]+/gu, ' ');
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}

/** The candidate that `word` is probably a slip for, if only one comes that close. Case and separators don't count. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = bare(word);
  let best: string[] = [];
  let bestDistance = wanted.length < 4 ? 0 : wanted.length < 6 ? 1 : 2;
  for (const candidate of candidates) {
    const other = bare(candidate);
    if (Math.abs(other.length - wanted.length) > bestDistance) continue;
    const apart = isTransposition(wanted, other) ? 1 : distance(wanted, other);
    if (apart < bestDistance) [best, bestDistance] = [[], apart];
    if (apart === bestDistance) best.push(candidate);
  }
  return best.length === 1 ? best[0] : undefined;
}

function bare(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

function isTransposition(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length - 1 && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
