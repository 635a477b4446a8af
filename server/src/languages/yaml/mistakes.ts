import type { Finding, Fix } from '../../model/finding';
import type { Span } from '../../model/span';
import { certaintyOf, excerpt } from '../../model/words';

/** A mistake in the keys that say what a document declares, which the schema of its args knows nothing about. */
export function mistake(rule: `schema/${string}`, span: Span, message: string, ...fixes: Fix[]): Finding {
  return { rule, severity: 'error', message, span, related: [], fixes };
}

export function misspeltValue(key: string, span: Span, written: string, meant: string): Finding {
  const message = `There is no ${key} ${excerpt(written)}, so this resource was not checked. Did you mean ${meant}?`;
  return mistake('schema/invalid-value', span, message, ...respelling(`Change to ${meant}`, span, written, meant));
}

export function misspeltKey(span: Span, written: string, meant: string): Finding {
  const message = `A resource has no key ${excerpt(written)}. Did you mean ${meant}?`;
  return mistake('schema/unknown-field', span, message, ...respelling(`Rename to ${meant}`, span, written, meant));
}

function respelling(title: string, span: Span, written: string, text: string): Fix[] {
  // Between two quotes, or none. Any other length means an escape, an alias or a block scalar.
  if (![0, 2].includes(span.end - span.start - written.length)) return [];
  // A token that is written as in TypeScript, or that only lacks its module (`spotinst:OceanNp`), has one reading.
  const token = written.replaceAll('.', ':');
  const certainty = certaintyOf(token, token.split(':').length === 2 ? text.replace(/:.*:/, ':') : text);
  return [{ title, ...certainty, edits: [], retype: { span, text, keepsQuotes: true } }];
}
