import { namesUsedAsSecrets, suggestsSecret } from '../../model/secret-names';
import type { Span } from '../../model/span';
import type { SourceFile } from '../reader';

/** A name and the string that it is given: `word := "a"`, `word: string = "a"`, `Key: pulumi.String("a")`, `f("a")`. */
const NAMED_STRING = /\b(\w+)["']?(?::? str(?:ing)?)?(?: ?:?=|[:(])(?=( *(?:[\w.]{1,40}\()?(["'`]).{0,2000}?\3))/g;

/** The strings that a file gives to secret keys, directly or by a variable. Evaluation can't tell in broken code. */
export function suspectStrings({ path, text }: SourceFile): Span[] {
  const names = namesUsedAsSecrets(text);
  return [...text.matchAll(NAMED_STRING)].flatMap(({ 0: lead, 1: name = '', 2: string = '', index }) => {
    const start = index + lead.length;
    return names.has(name) || suggestsSecret(name) ? { file: path, start, end: start + string.length } : [];
  });
}
