import { excerpt } from '../../model/words';

/** A user's text as inline code, which no character in it can break out of. */
export function code(text: string | number | boolean): string {
  const line = excerpt(String(text), 200) || ' ';
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

export function commandLink(title: string, command: string, argument: unknown): string {
  const query = encodeURIComponent(JSON.stringify([argument])).replace(/[()]/g, (bracket) =>
    bracket === '(' ? '%28' : '%29',
  );
  return `[${title}](command:${command}?${query})`;
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A list of `**Label:** text`, without the rows that have no text. */
export function facts(rows: Readonly<Record<string, string | false | undefined>>): string {
  return Object.entries(rows)
    .flatMap(([label, text]) => (text ? [`- **${label}:** ${text}`] : []))
    .join('\n');
}
