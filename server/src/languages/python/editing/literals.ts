import { childShape, propertyOf, type Shape } from '../../../catalog/shape';
import { spell, spellArgument, spellScalar } from '../../../model/spelling';
import { type Code, type Datum, type Fields, isFields, isList, type Item, quoted, Raw } from '../../code/editing/code';

export interface Style {
  readonly quote: string;
  /** How dicts spell the fields of typed objects. The SDKs take both. */
  readonly dictKeys: 'snake' | 'camel';
  /** How the file writes an `...Args` class. Without an answer, a dict is written. */
  readonly classFor?: (name: string) => string | undefined;
}

export function keyword(key: string, inConstructor: boolean): string {
  return (inConstructor ? spellArgument : spell)(key, 'snake');
}

export function isKeyword(key: string): boolean {
  return /^[A-Za-z_]\w*$/.test(key);
}

export function dictKey(key: string, isField: boolean, { quote, dictKeys }: Style): string {
  return quoted(isField ? spell(key, dictKeys) : key, quote);
}

export function literal(datum: Datum, shape: Shape | undefined, style: Style): Code {
  if (datum instanceof Raw) return datum.text;
  if (isList(datum)) {
    return {
      open: '[',
      close: ']',
      items: datum.map((item) => ({ code: literal(item, shape?.items ?? shape, style) })),
    };
  }
  if (isFields(datum)) return fieldsLiteral(datum, shape?.items ?? shape, style);
  if (datum === null) return 'None';
  return typeof datum === 'string' ? quoted(datum, style.quote) : spellScalar(datum, 'snake');
}

function fieldsLiteral(fields: Fields, shape: Shape | undefined, style: Style): Code {
  const tall = Object.values(fields).some(isFields);
  const name = shape?.title === undefined ? undefined : style.classFor?.(`${shape.title}Args`);
  if (name) return { open: `${name}(`, close: ')', items: keywords(fields, shape, style, false), tall };
  const items = Object.entries(fields).map(([key, value]) => ({
    key: `${dictKey(key, propertyOf(shape, key) !== undefined, style)}: `,
    code: literal(value, childShape(shape, key), style),
  }));
  return { open: '{', close: '}', items, tall };
}

export function keywords(fields: Fields, shape: Shape | undefined, style: Style, inConstructor: boolean): Item[] {
  return Object.entries(fields).map(([key, value]) =>
    isKeyword(key)
      ? { key: `${keyword(key, inConstructor)}=`, code: literal(value, childShape(shape, key), style) }
      : { key: '**', code: literal({ [key]: value }, undefined, style) },
  );
}
