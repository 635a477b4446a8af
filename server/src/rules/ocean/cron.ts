interface CronField {
  readonly name: string;
  readonly least: number;
  readonly most: number;
  readonly words?: RegExp;
}

const FIELDS: readonly CronField[] = [
  { name: 'minute', least: 0, most: 59 },
  { name: 'hour', least: 0, most: 23 },
  { name: 'day of month', least: 1, most: 31 },
  { name: 'month', least: 1, most: 12, words: /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/i },
  { name: 'day of week', least: 0, most: 7, words: /^(sun|mon|tue|wed|thu|fri|sat)$/i },
];

const MACROS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
]);

export function cronFields(expression: string): string[] {
  return expression.match(/\S+/g) ?? [];
}

/** Why an expression is not Unix cron, as a clause. Undefined if it is. */
export function cronProblem(expression: string): string | undefined {
  const parts = cronFields(expression);
  if (parts.length !== FIELDS.length) return `it needs ${FIELDS.length} fields, and has ${parts.length}`;
  const wrong = FIELDS.find((field, index) => !parts[index]?.split(',').every((term) => isTerm(term, field)));
  return wrong && `its ${wrong.name} must be *, or made of numbers from ${wrong.least} to ${wrong.most}`;
}

/** The Unix form of a macro, or of a Quartz expression with its seconds and `?`. */
export function toUnixCron(expression: string): string | undefined {
  const parts = cronFields(expression).map((part) => (part === '?' ? '*' : part));
  const hasSeconds = parts.length > FIELDS.length;
  // Quartz counts the days of the week from 1, and Unix from 0.
  if (hasSeconds && /\d/.test(parts[5] ?? '')) return undefined;
  const unix = MACROS.get(expression.trim()) ?? (hasSeconds ? parts.slice(1, 6) : parts).join(' ');
  return cronProblem(unix) ? undefined : unix;
}

function isTerm(term: string, { least, most, words }: CronField): boolean {
  const match = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d*)?$/.exec(term);
  const isValue = (value: string | undefined): boolean =>
    value === undefined ||
    (/^\d+$/.test(value) ? Number(value) >= least && Number(value) <= most : !!words?.test(value));
  return match !== null && isValue(match[1]) && isValue(match[2]);
}
