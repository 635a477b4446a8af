import { escape } from '../../../evaluator/calls';
import { newList } from '../../../evaluator/collections';
import {
  type Datum,
  type Dict,
  type Item,
  itemAt,
  numberOf,
  type Site,
  type Slot,
  unknownFrom,
} from '../../../evaluator/data';
import { pointerToNew, store } from './pointers';
import {
  conform,
  type Field,
  isStruct,
  newMap,
  newStruct,
  resolve,
  type Type,
  typeOf,
  withType,
  zeroOf,
} from './types';

/** The struct tag that a decoder reads. */
export type Format = 'json' | 'yaml';

const SCALAR_TYPES: Partial<Record<Type['kind'], string>> = {
  string: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
};

/** Fills what a pointer leads to with parsed data, as `json.Unmarshal` does. */
export function decodeInto(pointer: Datum | undefined, data: Datum | undefined, format: Format, at: Site): void {
  const current = pointer?.kind === 'pointer' ? pointer.read() : undefined;
  if (!pointer) return;
  const type = current && typeOf(current);
  if (current?.kind === 'pointer') decodeInto(current, data, format, at);
  else if (current && type && data) store(pointer, itemAt(at, new Decoder(format, at).decode(data, type, current)), at);
  else escape(pointer, at);
}

class Decoder {
  constructor(
    private readonly format: Format,
    private readonly at: Site,
  ) {}

  decode(data: Datum, type: Type, current?: Datum): Datum {
    const { at } = this;
    at.machine.spend(1);
    const isCustom = [...(type.methods?.members.cell.state.slots.keys() ?? [])].some((name) =>
      name.startsWith('Unmarshal'),
    );
    if (isCustom || data.kind === 'unknown') return unknownFrom(at, data);
    if (data.kind === 'nothing') return current ?? zeroOf(type, at);
    if (type.kind === 'interface') return this.format === 'json' ? this.#anyJson(data, type) : data;
    if (data.kind === 'scalar' && typeof data.value === SCALAR_TYPES[type.kind]) return conform(type, data);
    if (type.kind === 'struct' && data.kind === 'dict') return this.#struct(data, type, current);
    if (!('element' in type)) return unknownFrom(at, data);

    const element = resolve(type.element, type.scope);
    const inner = <T extends Item>(item: T): T => ({ ...item, value: this.decode(item.value, element) });
    const made = { origin: data.origin, computed: data.computed };
    if (type.kind === 'pointer') {
      return pointerToNew(this.decode(data, element, current?.kind === 'pointer' ? current.read() : undefined), at);
    }
    if (type.kind === 'slice' && data.kind === 'list') {
      return withType(newList(at, data.cell.state.items.map(inner), data.cell.state.open, made), type);
    }
    if (type.kind !== 'map' || data.kind !== 'dict') return unknownFrom(at, data);
    const { slots, open } = data.cell.state;
    const kept = current?.kind === 'dict' && !open ? current.cell.state.slots : [];
    const decoded = Array.from(slots, ([name, slot]) => [name, inner(slot)] as const);
    return withType({ ...newMap(type, new Map([...kept, ...decoded]), at, open), ...made }, type);
  }

  #anyJson(data: Datum, { scope }: Type): Datum {
    if (data.kind !== 'list' && data.kind !== 'dict')
      return numberOf(data) === undefined ? data : conform({ kind: 'float' }, data);
    return this.decode(data, { kind: data.kind === 'list' ? 'slice' : 'map', element: { kind: 'interface' }, scope });
  }

  #struct(data: Dict, type: Type & { kind: 'struct' }, current: Datum | undefined): Datum {
    const { at } = this;
    const { state } = (isStruct(current) ? current : newStruct(type, new Map(), at)).cell;
    const slots = new Map(state.slots);
    for (const field of type.fields) {
      const before = slots.get(field.name)?.value;
      const slot = this.#sourceOf(field, data);
      if (slot)
        slots.set(field.name, { ...slot, value: this.decode(slot.value, resolve(field.type, type.scope), before) });
    }
    return newStruct(type, slots, at, state.open);
  }

  #sourceOf({ name, tag, isEmbedded }: Field, data: Dict): Slot | undefined {
    const { at, format } = this;
    const [key = '', ...options] = new RegExp(`\\b${format}:"([^"]*)"`).exec(tag)?.[1]?.split(',') ?? [];
    const whole = { ...itemAt(at, data), key: at.span };
    if (format === 'json' ? isEmbedded && !key : options.includes('inline')) return whole;
    if (key === '-' || !/^\p{Lu}/u.test(name)) return undefined;
    const { slots, open } = data.cell.state;
    const wanted = (key || name).toLowerCase();
    const found =
      format === 'json' ? [...slots].findLast(([one]) => one.toLowerCase() === wanted)?.[1] : slots.get(key || wanted);
    return found ?? (open ? { ...whole, value: unknownFrom(at) } : undefined);
  }
}
