import { escape } from './calls';
import { ANY_SLOTS, exactItems, NO_SLOTS, twinOf } from './collections';
import { type Datum, type Dict, type Item, itemAt, type Items, type Site, type Slot, type Slots } from './data';
import type { Answer } from './logic';
import { callGetter } from './members';
import { blur, mergeItem, mergeSlots } from './merge';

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

/** A map's contents, from pairs of a key and a value. */
export function slotsFromPairs({ items, open }: Items, at: Site): Slots {
  const builder = new SlotsBuilder(at);
  const unknown = itemAt(at, { kind: 'unknown', origin: at.span });
  for (const { value: pair, maybe } of items) {
    const [key = unknown, value = unknown] = exactItems(pair, at) ?? [];
    if (key.value.kind !== 'scalar') escape(value.value, at);
    builder.set(key, { ...value, maybe });
  }
  return builder.spread(open ? ANY_SLOTS : NO_SLOTS).state;
}
