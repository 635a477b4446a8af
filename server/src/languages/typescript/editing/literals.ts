import { type Block, type Code, type Datum, type Fields, isFields, isList, quoted, Raw } from '../../code/editing/code';

export interface Style {
  readonly quote: string;
  /** Quotes every key, as JSON does. */
  readonly quotesKeys?: boolean;
  readonly padded: boolean;
}

export function propertyName(key: string, { quote, quotesKeys }: Style): string {
  // Written in any other way, this key sets the object's prototype.
  if (key === '__proto__') return `[${quoted(key, quote)}]`;
  return !quotesKeys && /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key, quote);
}

export function literal(datum: Datum, style: Style): Code {
  if (datum instanceof Raw) return datum.text;
  if (isList(datum)) return { open: '[', close: ']', items: datum.map((item) => ({ code: literal(item, style) })) };
  if (isFields(datum)) return fieldsLiteral(datum, style);
  return typeof datum === 'string' ? quoted(datum, style.quote) : String(datum ?? undefined);
}

export function fieldsLiteral(datum: Fields, style: Style): Block {
  const items = Object.entries(datum).map(([key, value]) => {
    const name = propertyName(key, style);
    const code = literal(value, style);
    return value instanceof Raw && code === name ? { code } : { key: `${name}: `, code };
  });
  return { open: '{', close: '}', items, padded: style.padded, tall: Object.values(datum).some(isFields) };
}
