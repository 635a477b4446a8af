import type { Resource } from '../../model/resource';
import type { Span } from '../../model/span';
import { stringAt, type Value, valueAt } from '../../model/value';
import type { SourceFile } from '../reader';
import type { SectionDocument } from './documents';
import type { Section } from './sections';

const SUSPECT_LINE = /(?:secret|password|token|secure|default)\w{0,30}["']?:[ \t]*(\S.*)/gi;

/** Where a document marks plain text as secret. In a broken one, wherever a key's name suggests it. */
export function markedSecrets(file: SourceFile, section: Section, { root, isBroken, spans }: SectionDocument): Span[] {
  if (!/secret|password|token/i.test(section.text)) return [];
  const suspects = (isBroken ? [...section.text.matchAll(SUSPECT_LINE)] : []).map(
    ({ 0: line, 1: value = '', index }) => {
      const end = section.start + index + line.length;
      return { file: file.path, start: end - value.length, end };
    },
  );
  for (const span of suspects) spans.push(span);
  const found = new Set<Span>(suspects);
  const seen = new Set<Span>();
  const visit = (value: Value | undefined): void => {
    if (!value || seen.has(value.origin)) return;
    seen.add(value.origin);
    if (value.kind === 'list') value.items.forEach(visit);
    if (value.kind !== 'map') return;
    const flag = valueAt(value, ['secret']);
    const isSecret = (flag?.kind === 'scalar' && flag.value === true) || stringAt(value, 'kind') === 'Secret';
    for (const [key, entry] of value.entries) {
      if (/^fn::secret$/i.test(key) || (isSecret && /^(default|value|data|stringData)$/.test(key)))
        found.add(entry.value.origin);
      else visit(entry.value);
    }
  };
  visit(root);
  return [...found];
}

/** Where the values of a resource's sensitive fields are written. */
export function sensitiveSpans({ args }: Resource): Span[] {
  const visit = (value: Value): Span[] => {
    if (value.kind === 'list') return value.items.flatMap(visit);
    if (value.kind === 'map') return [...value.entries.values()].flatMap((entry) => visit(entry.value));
    return value.kind === 'unknown' && value.secret ? [value.origin] : [];
  };
  return visit(args);
}
