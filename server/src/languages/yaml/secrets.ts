import { isSecretKey, namesUsedAsSecrets } from '../../model/secret-names';
import type { Span } from '../../model/span';
import { stringAt, type Value } from '../../model/value';
import { nearMiss } from '../../model/words';
import type { SourceFile } from '../reader';
import type { SectionDocument } from './documents';
import { isDeclaredSecret } from './pulumi/declared-config';
import type { Section } from './sections';

const ANCHOR = /&([\w-]+)\s+$/;
const MAX_ANCHOR_LENGTH = 100;

/** The values that a document marks as secret, whatever resource they are in, if any. */
export function markedValues(section: Section, { root, isBroken }: SectionDocument): Value[] {
  const names = isBroken ? namesUsedAsSecrets(section.text) : new Set<string>();
  const isAnchoredSecret = (value: Value): boolean => {
    const start = value.origin.start - section.start;
    const before = section.text.slice(Math.max(0, start - MAX_ANCHOR_LENGTH), start);
    // A slip in the anchor may be what breaks the document. Without its `&`, it is the value's first word.
    const anchor = (ANCHOR.exec(before) ?? /^(\S+)\s/.exec(stringAt(value) ?? ''))?.[1];
    return anchor !== undefined && nearMiss(anchor, names) !== undefined;
  };
  const found: Value[] = [];
  const seen = new Set<Span>();
  const visit = (value: Value | undefined): void => {
    if (!value || seen.has(value.origin)) return;
    seen.add(value.origin);
    if (names.size > 0 && isAnchoredSecret(value)) found.push(value);
    if (value.kind === 'list') value.items.forEach(visit);
    if (value.kind !== 'map') return;
    const isSecret = isDeclaredSecret(value) || stringAt(value, 'kind') === 'Secret';
    for (const [key, entry] of value.entries) {
      if (isSecretKey(key) || names.has(key) || (isSecret && /^(default|value|data|stringData)$/.test(key)))
        found.push(entry.value);
      else visit(entry.value);
    }
  };
  visit(root);
  return found;
}

/** What a code frame must not show. In a broken document that is all of it, as we can't tell what is secret. */
export function unquotableSpans(
  file: SourceFile,
  section: Section,
  { isBroken, spans }: SectionDocument,
  marked: readonly Value[],
): Span[] {
  if (!isBroken) return marked.map(({ origin }) => origin);
  const whole = { file: file.path, start: section.start, end: section.end };
  spans.push(whole);
  return [whole];
}
