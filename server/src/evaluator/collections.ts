import type { Scalar } from '../model/value';
import {
  builtin,
  type Builtin,
  computed,
  type Datum,
  type Dict,
  type Item,
  itemAt,
  type Items,
  type List,
  nothing,
  present,
  type Site,
  type Slot,
  type Slots,
  unknownFrom,
} from './data';
import { type Path, perhaps, repeat } from './flow';
import { type Answer, anyOf, isSame } from './logic';
import { callGetter } from './members';
import { blur, mergeItem, mergeItems, mergeSlots } from './merge';

export const NO_ITEMS: Items = { kind: 'items', items: [], open: false };
export const NO_SLOTS: Slots = { kind: 'slots', slots: new Map(), open: false };
export const ANY_ITEMS: Items = { ...NO_ITEMS, open: true };
export const ANY_SLOTS: Slots = { ...NO_SLOTS, open: true };

/** A list that the program worked out. For a literal, pass `{ computed: false }`. */
export function newList(at: Site, items: readonly Item[], open = false, traits?: Partial<List>): List {
  const state: Items = { kind: 'items', items, open };
  at.machine.spendOn(state);
  return { kind: 'list', cell: at.machine.heap.cell(state), origin: at.span, computed: true, ...traits };
}

export function listOf(at: Site, values: readonly Datum[]): List {
  return newList(
    at,
    values.map((value) => itemAt(at, value)),
  );
}

export function newDict(at: Site, slots: Slots['slots'] = NO_SLOTS.slots, open = false, traits?: Partial<Dict>): Dict {
  const state: Slots = { kind: 'slots', slots, open };
  at.machine.spendOn(state);
  return { kind: 'dict', cell: at.machine.heap.cell(state), origin: at.span, computed: true, ...traits };
}

/** An object with these attributes, such as a library would return. */
export function recordOf(at: Site, fields: Readonly<Record<string, Datum>>, open = false): Dict {
  const slots = Object.entries(fields).map(([name, value]) => [name, { value, span: at.span, key: at.span }] as const);
  return newDict(at, new Map(slots), open, { isRecord: true });
}

/** An object of a library, such as a Config, with these methods. Nothing can change it. */
export function libraryObject(at: Site, methodNamed: (name: string) => Builtin['run'] | undefined): Dict {
  const methods = (name: string, where: Site): Datum | undefined => {
    const run = methodNamed(name);
    return run && builtin(run, where);
  };
  return { ...recordOf(at, {}, true), methods };
}

/** What a loop or a spread would get. */
export function itemsOf(source: Datum, at: Site): Items {
  if (source.kind === 'list') return source.cell.state;
  if (source.kind !== 'either') return at.machine.dialect.iterate(source, at) ?? ANY_ITEMS;
  return source.options.map((option) => itemsOf(option, at)).reduce((all, one) => mergeItems(all, one, at));
}

export function isExact(state: Items | Slots): boolean {
  const entries = state.kind === 'items' ? state.items : [...state.slots.values()];
  return !state.open && entries.every(({ maybe }) => !maybe);
}

/** The items, if we know how many there are, and their order. */
export function exactItems(source: Datum | undefined, at: Site): readonly Item[] | undefined {
  const state = source && itemsOf(source, at);
  at.machine.spend((state?.items.length ?? 0) >> 4);
  return state && isExact(state) && !state.unordered ? state.items : undefined;
}

/** The items, if each is a known scalar. */
export function exactScalars(source: Datum | undefined, at: Site): Scalar[] | undefined {
  const values = exactItems(source, at)?.map(({ value }) => value);
  return values?.every((value) => value.kind === 'scalar') ? values.map(({ value }) => value) : undefined;
}

/** What spreading into a map would get. */
export function slotsOf(source: Datum, at: Site): Slots {
  if (source.kind === 'either') {
    return source.options.map((option) => slotsOf(option, at)).reduce((all, one) => mergeSlots(all, one, at));
  }
  if (source.kind === 'pointer') return slotsOf(source.read(), at);
  if (source.kind === 'nothing' || (source.kind === 'unknown' && source.truth === false)) return NO_SLOTS;
  if (source.kind === 'scalar') return typeof source.value === 'string' && source.value ? ANY_SLOTS : NO_SLOTS;
  if (source.kind !== 'dict') return ANY_SLOTS;
  const { state } = source.cell;
  at.machine.spendOn(state);
  const slots = Array.from(
    state.slots,
    ([name, slot]) => [name, { ...slot, value: callGetter(slot.value, source, at) }] as const,
  );
  return { ...state, slots: new Map(slots) };
}

/** A map's entries as a list, each made by `make` from the key and the value. */
export function entriesOf(source: Datum, at: Site, make: (key: Item, value: Item) => Item): Items {
  const { slots, open } = slotsOf(source, at);
  const items = Array.from(slots, ([name, slot]) => {
    const key: Datum = {
      kind: 'scalar',
      value: slot.rawKey ?? name,
      origin: slot.key,
      computed: true,
      member: slot.member,
    };
    const { value, span } = make({ value: key, span: slot.key }, slot);
    return { value, span, maybe: slot.maybe };
  });
  return { kind: 'items', items, open };
}

export function hasKey(source: Datum, key: Datum, at: Site): Answer {
  const { slots, open } = source.kind === 'dict' ? source.cell.state : slotsOf(source, at);
  if (key.kind !== 'scalar') return slots.size > 0 || open ? undefined : false;
  const slot = slots.get(String(key.value));
  return slot?.maybe || (!slot && open) ? undefined : slot !== undefined;
}

export function contains(source: Datum, wanted: Datum, at: Site, equals = isSame): Answer {
  const { items, open } = itemsOf(source, at);
  at.machine.spend(items.length >> 3);
  const answers = items.map(({ value, maybe }) => {
    const answer = equals(value, wanted);
    return maybe && answer ? undefined : answer;
  });
  return anyOf(open ? [...answers, undefined] : answers);
}

export function append(list: List, added: readonly Item[], at: Site, open = false): void {
  const { state } = list.cell;
  at.machine.write(list.cell, { kind: 'items', items: state.items.concat(added), open: state.open || open });
}

/**
 * Visits each item as a loop would, and tells whether the end is reached. `visit` may run for unknown items:
 * those that an open list may have, and all that follow once the list itself is changed.
 */
export function iterate(
  source: Items | List,
  at: Site,
  visit: (item: Item, index: Datum) => Datum | undefined,
): boolean {
  const state = stateOf(source);
  const { declarations } = at.machine;
  const visitAny: Path = () => visit(itemAt(at, unknownFrom(at)), present(at));
  if (state.open && state.items.length > 0) {
    // The other items may come first.
    const declared = declarations.length;
    repeat(at, visitAny);
    declarations.length = declared;
  }
  let isCounted = !state.open && !state.unordered;
  for (const [position, { value, span, maybe }] of state.items.entries()) {
    if (stateOf(source) !== state) break;
    at.machine.spend(1);
    const index = isCounted ? computed(position, at) : present(at);
    if (maybe) perhaps(at, () => visit({ value, span }, index));
    else if (!visit({ value, span }, index)) return false;
    isCounted &&= !maybe;
  }
  if (state.open || stateOf(source) !== state) repeat(at, visitAny);
  return true;
}

/** Builds a list from the items that `produce` gives for each item of the source. */
export function collect(source: Items | List, at: Site, produce: (item: Item, index: Datum) => Items): List {
  const { guesses } = at.machine;
  const certain: Items[] = [];
  const rest = newList(at, []);
  iterate(source, at, (item, index) => {
    const isCertain = at.machine.guesses === guesses && rest.cell.state.items.length === 0;
    const part = produce(item, index);
    // Appending copies the list, which only a path that may be undone needs.
    if (isCertain) certain.push(part);
    else append(rest, part.items, at, part.open);
    return nothing(at.span);
  });
  const parts = [...certain, rest.cell.state];
  const items = parts.flatMap((part) => part.items);
  return newList(
    at,
    items,
    parts.some(({ open }) => open),
  );
}

/** Undefined if any comparison is unknown. */
export function sorted<T>(items: readonly T[], compare: (a: T, b: T) => number | undefined): T[] | undefined {
  const orders = new Set<number | undefined>();
  const result = items.toSorted((a, b) => {
    const order = compare(a, b);
    orders.add(order);
    return order ?? 0;
  });
  return orders.has(undefined) || orders.has(NaN) ? undefined : result;
}

function stateOf(source: Items | List): Items {
  return source.kind === 'list' ? source.cell.state : source;
}

/** The name of the boolean key that equals this number in Python, or the reverse. */
export function twinOf(key: Scalar): string | undefined {
  if (typeof key === 'boolean') return String(Number(key));
  return key === 0 || key === 1 ? String(key === 1) : undefined;
}

/** Builds the contents of a map, entry by entry. Later entries win. */
export class SlotsBuilder {
  readonly slots: Map<string, Slot>;
  open: boolean;

  constructor(
    private readonly at: Site,
    start: Slots = NO_SLOTS,
  ) {
    this.slots = new Map(start.slots);
    this.open = start.open;
  }

  get state(): Slots {
    return { kind: 'slots', slots: this.slots, open: this.open };
  }

  set(key: Item, { value, span, maybe }: Item): this {
    if (key.value.kind !== 'scalar' || key.value.isFloat) return this.#overwriteAny();
    const { value: raw, member } = key.value;
    this.#put(String(raw), {
      value,
      span,
      maybe,
      key: key.span,
      rawKey: typeof raw === 'string' ? undefined : raw,
      member,
    });
    return this;
  }

  spread({ slots, open }: Slots, via?: Slot['via']): this {
    if (open) this.#overwriteAny();
    for (const [name, slot] of slots) this.#put(name, via ? { ...slot, via } : slot);
    return this;
  }

  remove(key: Datum): this {
    if (key.kind === 'scalar') this.slots.delete(String(key.value));
    else for (const [name, slot] of this.slots) this.slots.set(name, { ...slot, maybe: true });
    return this;
  }

  #put(name: string, slot: Slot): void {
    const earlier = this.slots.get(name);
    const isOtherKey = earlier && typeof earlier.rawKey !== typeof slot.rawKey;
    const isSameKey = slot.rawKey !== undefined && this.slots.has(twinOf(slot.rawKey) ?? name);
    // Keys are filed by their text, which tells neither 1 from "1" nor that Python's 1 is True.
    if (!this.at.machine.dialect.isJavaScript && (isOtherKey ?? isSameKey)) this.#overwriteAny();
    else if (slot.maybe && earlier)
      this.slots.set(name, { ...mergeItem(slot, earlier, this.at), maybe: earlier.maybe });
    else this.slots.set(name, slot.maybe && this.open ? { ...slot, value: blur(slot.value, this.at) } : slot);
  }

  #overwriteAny(): this {
    this.at.machine.spend(this.slots.size);
    for (const [name, slot] of this.slots) this.slots.set(name, { ...slot, value: blur(slot.value, this.at) });
    this.open = true;
    return this;
  }
}

/** Changes a map in place. */
export function update(dict: Dict, at: Site, change: (builder: SlotsBuilder) => SlotsBuilder): void {
  at.machine.write(dict.cell, change(new SlotsBuilder(at, dict.cell.state)).state);
}
