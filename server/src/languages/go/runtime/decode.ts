import type { Dict, DictEntry, RuntimeValue, Site } from '../../../evaluator/api';
import { copyWith, escape, itemAt, numberOf, unknownFrom, withOriginOf } from '../../../evaluator/api';
import { pointerToNew, store } from './pointers';
import {
  conform,
  isStruct,
  newMap,
  newStruct,
  resolve,
  type StructField,
  type Type,
  typeOf,
  withType,
  zeroOf,
} from './types';

/** The struct tag that a decoder reads. */
export type TagFormat = 'json' | 'yaml';

const SCALAR_TYPES: Partial<Record<Type['kind'], string>> = {
  string: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
};

/** Fills what a pointer leads to with parsed data, as `json.Unmarshal` does. */
export function decodeInto(
  pointer: RuntimeValue | undefined,
  data: RuntimeValue | undefined,
  format: TagFormat,
  at: Site,
): void {
  const current = pointer?.kind === 'pointer' ? pointer.read() : undefined;
  if (!pointer) return;
  const type = current && typeOf(current);
  if (current?.kind === 'pointer') decodeInto(current, data, format, at);
  else if (current && type && data) store(pointer, itemAt(at, new Decoder(format, at).decode(data, type, current)), at);
  else escape(pointer, at);
}

class Decoder {
  constructor(
    private readonly format: TagFormat,
    private readonly at: Site,
  ) {}

  decode(data: RuntimeValue, type: Type, current?: RuntimeValue): RuntimeValue {
    const { at } = this;
    at.interpreter.spend(1);
    const isCustom = [...(type.methods?.members.cell.state.entries.keys() ?? [])].some((name) =>
      name.startsWith('Unmarshal'),
    );
    if (isCustom || data.kind === 'unknown') return unknownFrom(at, data);
    if (data.kind === 'nothing') return current ?? zeroOf(type, at);
    if (type.kind === 'interface') return this.format === 'json' ? this.#anyJson(data, type) : data;
    if (data.kind === 'scalar' && typeof data.value === SCALAR_TYPES[type.kind]) return conform(type, data);
    if (type.kind === 'struct' && data.kind === 'dict') return this.#struct(data, type, current);
    if (!('element' in type)) return unknownFrom(at, data);

    const element = resolve(type.element, type.scope);

    if (type.kind === 'pointer') {
      return pointerToNew(this.decode(data, element, current?.kind === 'pointer' ? current.read() : undefined), at);
    }
    if (data.kind !== 'list' && data.kind !== 'dict') return unknownFrom(at, data);
    if (type.kind !== (data.kind === 'list' ? 'slice' : 'map')) return unknownFrom(at, data);
    const decoded = copyWith(data, at, (part) => this.decode(part, element));
    if (decoded.kind === 'list') return withType(decoded, type);
    const { entries, open } = decoded.cell.state;
    const kept = current?.kind === 'dict' && !open ? current.cell.state.entries : [];
    return withOriginOf(data, newMap(type, new Map([...kept, ...entries]), at, open));
  }

  #anyJson(data: RuntimeValue, { scope }: Type): RuntimeValue {
    if (data.kind !== 'list' && data.kind !== 'dict')
      return numberOf(data) === undefined ? data : conform({ kind: 'float' }, data);
    return this.decode(data, { kind: data.kind === 'list' ? 'slice' : 'map', element: { kind: 'interface' }, scope });
  }

  #struct(data: Dict, type: Type & { kind: 'struct' }, current: RuntimeValue | undefined): RuntimeValue {
    const { at } = this;
    const { state } = (isStruct(current) ? current : newStruct(type, new Map(), at)).cell;
    const entries = new Map(state.entries);
    for (const field of type.fields) {
      const before = entries.get(field.name)?.value;
      const entry = this.#sourceOf(field, data);
      if (entry)
        entries.set(field.name, { ...entry, value: this.decode(entry.value, resolve(field.type, type.scope), before) });
    }
    return newStruct(type, entries, at, state.open);
  }

  #sourceOf({ name, tag, isEmbedded }: StructField, data: Dict): DictEntry | undefined {
    const { at, format } = this;
    const [key = '', ...options] = new RegExp(`\\b${format}:"([^"]*)"`).exec(tag)?.[1]?.split(',') ?? [];
    const whole = { ...itemAt(at, data), key: at.span };
    if (format === 'json' ? isEmbedded && !key : options.includes('inline')) return whole;
    if (key === '-' || !/^\p{Lu}/u.test(name)) return undefined;
    const { entries, open } = data.cell.state;
    const wanted = (key || name).toLowerCase();
    const found =
      format === 'json'
        ? [...entries].findLast(([one]) => one.toLowerCase() === wanted)?.[1]
        : entries.get(key || wanted);
    return found ?? (open ? { ...whole, value: unknownFrom(at, open) } : undefined);
  }
}
