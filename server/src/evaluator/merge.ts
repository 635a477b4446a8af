import type { Datum, Item, Items, Site, Slot, Slots, Unknown } from './data';
import type { State } from './heap';
import { agreed, isNothing, truthOf } from './logic';

const MAX_OPTIONS = 64;

/** A datum that stands for either of two. */
export function merge(first: Datum, second: Datum, at: Site): Datum {
  if (first === second) return first;
  const options = [...new Set([first, second].flatMap((one) => (one.kind === 'either' ? one.options : [one])))];
  const objects = options.filter((option) => !isPlain(option));
  const [plain, otherPlain] = options.filter(isPlain);
  const rest = plain && otherPlain ? mergePlain(plain, otherPlain, at) : plain;
  if (rest && objects.length === 0) return rest;
  at.machine.spend(objects.length >> 2);
  if (objects.length > MAX_OPTIONS) return { kind: 'unknown', origin: at.span };
  return { kind: 'either', options: rest ? [...objects, rest] : objects, origin: at.span };
}

export function mergeAll(data: readonly Datum[], at: Site): Datum {
  return data.length === 0 ? { kind: 'unknown', origin: at.span } : data.reduce((all, one) => merge(all, one, at));
}

/** The datum, or anything else. Objects stay reachable, so that a write through the result still counts. */
export function blur(datum: Datum, at: Site): Datum {
  return merge(datum, { kind: 'unknown', origin: at.span }, at);
}

export function mergeStates(first: State, second: State, at: Site): State {
  if (first === second) return first;
  if (first.kind === 'items') return mergeItems(first, second as Items, at);
  if (first.kind === 'slots') return mergeSlots(first, second as Slots, at);
  return merge(first, second as Datum, at);
}

export function mergeItems(first: Items, second: Items, at: Site): Items {
  const [a, b] = [first.items, second.items];
  const open = first.open || second.open;
  const shared = sharedLength(a, b);
  const items =
    a.length === b.length
      ? a.map((item, index) => mergeItem(item, b[index] ?? item, at))
      : [...a.slice(0, shared), ...[...a.slice(shared), ...b.slice(shared)].map((item) => ({ ...item, maybe: true }))];
  return {
    kind: 'items',
    items,
    open,
    lost: first.lost ?? second.lost,
    unordered: first.unordered ?? second.unordered,
  };
}

export function mergeSlots(first: Slots, second: Slots, at: Site): Slots {
  const slots = new Map<string, Slot>();
  for (const [one, other] of [
    [first, second],
    [second, first],
  ] as const) {
    for (const [name, slot] of one.slots) {
      if (slots.has(name)) continue;
      const twin = other.slots.get(name);
      const value = other.open ? blur(slot.value, at) : slot.value;
      slots.set(name, twin ? mergeItem(slot, twin, at) : { ...slot, value, maybe: true });
    }
  }
  return { kind: 'slots', slots, open: first.open || second.open, lost: first.lost ?? second.lost };
}

export function mergeItem<T extends Item>(first: T, second: Item, at: Site): T {
  if (first === second) return first;
  return { ...first, value: merge(first.value, second.value, at), maybe: first.maybe === true || second.maybe };
}

/** A state that holds however often a loop repeats this change. It is `before` itself once that is so. */
export function widen(before: State, after: State, at: Site): State {
  if (before === after) return before;
  if (before.kind === 'items') {
    const shared = sharedLength(before.items, (after as Items).items);
    if (before.open && shared === before.items.length) return before;
    return { ...before, items: before.items.slice(0, shared), open: true };
  }
  return before.kind === 'slots' ? widenSlots(before, after as Slots, at) : widenDatum(before, after as Datum, at);
}

function widenSlots(before: Slots, after: Slots, at: Site): Slots {
  const open = before.open || after.open || [...after.slots.keys()].some((name) => !before.slots.has(name));
  const slots = new Map(before.slots);
  let isChanged = open !== before.open;
  for (const [name, slot] of before.slots) {
    const later = after.slots.get(name);
    const value = widenDatum(slot.value, later?.value ?? { kind: 'unknown', origin: at.span }, at);
    const maybe = slot.maybe === true || !later || later.maybe === true;
    if (value === slot.value && maybe === (slot.maybe === true)) continue;
    slots.set(name, { ...slot, value, maybe });
    isChanged = true;
  }
  return isChanged ? { ...before, slots, open } : before;
}

function widenDatum(before: Datum, after: Datum, at: Site): Datum {
  const merged = merge(before, after, at);
  if (merged === before || (merged.kind === 'scalar' && before.kind === 'scalar')) return before;
  const rest = before.kind === 'either' ? before.options.at(-1) : before;
  const isWidest = rest?.kind === 'unknown' && !rest.present && rest.truth === undefined;
  if (isWidest && merged.kind === 'either') return before;
  return merged.kind === 'either' ? blur(merged, at) : merged;
}

function sharedLength(first: readonly Item[], second: readonly Item[]): number {
  const index = first.findIndex((item, position) => item !== second[position]);
  return index < 0 ? first.length : index;
}

function isPlain({ kind }: Datum): boolean {
  return kind === 'scalar' || kind === 'nothing' || kind === 'unknown' || kind === 'external';
}

function mergePlain(first: Datum, second: Datum, at: Site): Datum {
  if (
    first.kind === 'scalar' &&
    second.kind === 'scalar' &&
    first.value === second.value &&
    first.member?.name === second.member?.name
  ) {
    // With two literals behind it, editing one would not change the value.
    if (first.isFloat === second.isFloat) return first.origin === second.origin ? first : { ...first, computed: true };
  }
  if (first.kind === 'nothing' && second.kind === 'nothing' && first.isNull === second.isNull) return first;
  if (first.kind === 'external' && second.kind === 'external' && first.name === second.name) return first;
  const [a, b] = [first, second].map((datum) => (datum.kind === 'unknown' ? datum : undefined));
  const isSameOutput = a?.output?.resource === b?.output?.resource && a?.output?.attribute === b?.output?.attribute;
  const merged: Unknown = {
    kind: 'unknown',
    origin: at.span,
    present: isNothing(first) === false && isNothing(second) === false,
    truth: agreed([truthOf(first, at), truthOf(second, at)]),
    secret: a?.secret === true || b?.secret === true,
    isOutput: a?.isOutput === true && b?.isOutput === true,
    output: isSameOutput ? a?.output : undefined,
  };
  const flags = ['present', 'secret', 'isOutput'] as const;
  const saysTheSame = a && a.truth === merged.truth && a.output === merged.output;
  return saysTheSame && flags.every((flag) => !a[flag] === !merged[flag]) ? a : merged;
}
