import { callUnknown, callWith } from '../../../evaluator/calls';
import {
  append,
  collect,
  contains,
  exactItems,
  isExact,
  itemsOf,
  iterate,
  listOf,
  newDict,
  newList,
  NO_ITEMS,
  toList,
} from '../../../evaluator/collections';
import {
  builtin,
  type Builtin,
  type Call,
  computed,
  type Datum,
  type Dict,
  type Item,
  itemAt,
  type Items,
  type List,
  nothing,
  numberOf,
  present,
  type Site,
  unknownFrom,
  valuesOf,
  verdict,
} from '../../../evaluator/data';
import { forEachOption } from '../../../evaluator/flow';
import { isSame } from '../../../evaluator/logic';
import { entriesOf, hasKey, slotsFromPairs, slotsOf, update } from '../../../evaluator/maps';
import { getMember, lookUp } from '../../../evaluator/members';
import { arrayMember, lengthOf, only } from './arrays';
import { isPlain } from './operators';

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 16;

type Pick = (key: Item, value: Item, at: Site) => Item;
const KEY: Pick = (key) => key;
const VALUE: Pick = (_, value) => value;
const PAIR: Pick = (key, value, at) => itemAt(at, newList(at, [key, { value: value.value, span: value.span }]));

export const OBJECT_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
  'Object.keys': keysOf,
  'Object.values': (call) => ownProperties(call, VALUE),
  'Object.entries': (call) => ownProperties(call, PAIR),
  'Object.fromEntries': (call) => fromPairs(call),
  'Object.create': (call) =>
    call.args.length === 1 && call.args[0]?.value.kind === 'nothing' ? newDict(call) : callUnknown(call),
  'Object.freeze': ({ args }) => args[0]?.value,
  'Object.hasOwn': (call) => hasOwn(call.args[0]?.value, call.args[1]?.value, call),
  'Object.prototype.hasOwnProperty.call': (call) => hasOwn(call.args[0]?.value, call.args[1]?.value, call),
  'Array.of': (call) => newList(call, call.args),
  'Object.assign'(call) {
    const [target, ...sources] = call.args;
    if (!target) return undefined;
    return forEachOption(target.value, call, (option) => {
      if (option.kind !== 'dict') return callUnknown(call);
      for (const { value, span } of sources) update(option, call, (slots) => slots.spread(slotsOf(value, call), span));
      // What is added to the literal would be overridden.
      return { ...option, computed: true };
    });
  },
  'Array.isArray'(call) {
    const [value] = valuesOf(call);
    const isKnown = value && ['scalar', 'nothing', 'list', 'dict'].includes(value.kind);
    return verdict(isKnown ? value.kind === 'list' && !value.flavor : undefined, call);
  },
  'Array.from'(call) {
    const [source = unknownFrom(call), mapper] = valuesOf(call);
    const items = isPlain(source) ? blanks(getMember(source, 'length', call), call) : itemsOf(source, call);
    return collect(items, call, (item, index) =>
      mapper ? only(callWith(mapper, [item, index], call), call) : { ...NO_ITEMS, items: [item] },
    );
  },
  Array(call) {
    const { items, open } = blanks(call.args.length === 1 ? call.args[0]?.value : undefined, call);
    return newList(call, items, open);
  },
  Map: (call) => fromPairs(call, 'map'),
  Set(call) {
    const set = newList(call, [], false, { flavor: 'set' });
    if (call.args[0]) iterate(itemsOf(call.args[0].value, call), call, (item) => addTo(set, item, call));
    return set;
  },
  structuredClone: (call) => call.args[0] && deepCopy(call.args[0].value, call),
};

export function keysOf(call: Call): Datum {
  return ownProperties(call, KEY);
}

export function hasOwn(target: Datum | undefined, key: Datum | undefined, at: Site): Datum {
  return verdict(target && key && isPlain(target) ? hasKey(target, key, at) : undefined, at);
}

export function mapEntries(map: Dict, at: Site, pick = PAIR): Items {
  return entriesOf(map, at, (key, value) => pick(key, value, at));
}

export function mapMember(map: Dict, name: string, at: Site): Datum {
  const { state } = map.cell;
  if (name === 'size') return isExact(state) ? computed(state.slots.size, at) : present(at);
  return builtin((call) => {
    const [key = itemAt(call, unknownFrom(call)), value] = call.args;
    const pick = new Map(Object.entries({ keys: KEY, values: VALUE, entries: PAIR })).get(name);
    if (pick) return toList(mapEntries(map, call, pick), call);
    if (name === 'get') return lookUp(map, key.value, call);
    if (name === 'has') return verdict(hasKey(map, key.value, call), call);
    if (name === 'delete') {
      const wasThere = hasKey(map, key.value, call);
      update(map, call, (slots) => slots.remove(key.value));
      return verdict(wasThere, call);
    }
    if (name === 'set' && value) update(map, call, (slots) => slots.set(key, value));
    else if (name === 'forEach') {
      iterate(mapEntries(map, call), call, (pair) =>
        callWith(key.value, (exactItems(pair.value, call) ?? []).toReversed(), call, { open: true }),
      );
    } else return callUnknown(call, map);
    return map;
  }, at);
}

export function setMember(set: List, name: string, at: Site): Datum | undefined {
  if (name === 'size') return lengthOf(set, at);
  if (name === 'add') return builtin((call) => call.args[0] && addTo(set, call.args[0], call), at);
  if (name === 'delete') return builtin((call) => removeFrom(set, call), at);
  return ['has', 'values', 'forEach'].includes(name)
    ? arrayMember(set, name === 'has' ? 'includes' : name, at)
    : undefined;
}

function addTo(set: List, item: Item, at: Site): Datum {
  const isThere = contains(set, item.value, at);
  if (!isThere) append(set, [{ ...item, maybe: isThere === undefined }], at);
  return set;
}

function removeFrom(set: List, call: Call): Datum {
  const [unwanted = unknownFrom(call)] = valuesOf(call);
  const wasThere = contains(set, unwanted, call);
  const items = set.cell.state.items.flatMap((item) => {
    const isIt = isSame(item.value, unwanted);
    return isIt ? [] : { ...item, maybe: isIt === undefined || item.maybe };
  });
  call.machine.write(set.cell, { ...set.cell.state, items });
  return verdict(wasThere, call);
}

/** Keys that are array indexes come first, in order. */
function ownProperties(call: Call, pick: Pick): Datum {
  const [source = unknownFrom(call)] = valuesOf(call);
  if (source.kind === 'list') {
    const indexed = (item: Item, index: Datum): Item => pick(asText(itemAt(call, index), call), item, call);
    return collect(source.cell.state, call, (item, index) => ({ ...NO_ITEMS, items: [indexed(item, index)] }));
  }
  if (source.kind === 'dict' && source.flavor) return listOf(call, []);
  const { slots, open } = slotsOf(source, call);
  const rank = ([name]: readonly [string, unknown]): number => (/^(0|[1-9]\d{0,8})$/.test(name) ? Number(name) : 1e9);
  const ordered = newDict(call, new Map([...slots].sort((a, b) => rank(a) - rank(b))), open);
  return toList(
    entriesOf(ordered, call, (key, value) => pick(asText(key, call), value, call)),
    call,
  );
}

function asText(key: Item, at: Site): Item {
  const position = numberOf(key.value);
  return position === undefined ? key : { ...key, value: computed(String(position), at) };
}

function fromPairs(call: Call, flavor?: string): Datum {
  const { slots, open } = slotsFromPairs(call.args[0] ? itemsOf(call.args[0].value, call) : NO_ITEMS, call);
  return newDict(call, slots, open, { flavor });
}

function blanks(length: Datum | undefined, at: Site): Items {
  const count = numberOf(length);
  if (count === undefined || count > MAX_LENGTH) return { ...NO_ITEMS, open: true };
  return { ...NO_ITEMS, items: Array.from({ length: count }, () => itemAt(at, nothing(at.span))) };
}

/** An enum also maps each of its numbers to its name. */
export function withNames(call: Call): Datum | undefined {
  const [members] = valuesOf(call);
  if (members?.kind !== 'dict') return undefined;
  update(members, call, (builder) => {
    for (const [name, slot] of members.cell.state.slots) {
      if (numberOf(slot.value) !== undefined) builder.set(slot, itemAt(call, computed(name, call)));
      else builder.open ||= slot.value.kind !== 'scalar';
    }
    return builder;
  });
  return members;
}

function deepCopy(datum: Datum, at: Site, depth = 0): Datum {
  at.machine.spend(1);
  if (datum.kind === 'scalar' || datum.kind === 'nothing') return datum;
  const copy = <T extends Item>(item: T): T => ({ ...item, value: deepCopy(item.value, at, depth + 1) });
  if (depth > MAX_DEPTH || (datum.kind !== 'list' && datum.kind !== 'dict')) return unknownFrom(at, datum);
  if (datum.kind === 'list')
    return newList(at, datum.cell.state.items.map(copy), datum.cell.state.open, { flavor: datum.flavor });
  const { slots, open } = slotsOf(datum, at);
  const copies = Array.from(slots, ([name, slot]) => [name, { ...copy(slot), via: at.span }] as const);
  return newDict(at, new Map(copies), open, { flavor: datum.flavor });
}
