import { callUnknown, callWith } from '../../../evaluator/calls';
import {
  anyItems,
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
  type Builtin,
  builtin,
  type Call,
  computed,
  type Dict,
  fromAnswer,
  type Item,
  itemAt,
  type Items,
  type List,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { forEachOption } from '../../../evaluator/flow';
import { gapAt } from '../../../evaluator/gaps';
import { isSame } from '../../../evaluator/logic';
import { entriesFromPairs, entriesOf, hasKey, listEntries, update } from '../../../evaluator/maps';
import { getMember, lookUp } from '../../../evaluator/members';
import { newGap } from '../../../model/value';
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
      for (const { value, span } of sources)
        update(option, call, (entries) => entries.spread(entriesOf(value, call), span));
      // What is added to the literal would be overridden.
      return { ...option, computed: true };
    });
  },
  'Array.isArray'(call) {
    const [value] = valuesOf(call);
    const isKnown = value && ['scalar', 'nothing', 'list', 'dict'].includes(value.kind);
    return fromAnswer(isKnown ? value.kind === 'list' && !value.flavor : undefined, call);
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

export function keysOf(call: Call): RuntimeValue {
  return ownProperties(call, KEY);
}

export function hasOwn(target: RuntimeValue | undefined, key: RuntimeValue | undefined, at: Site): RuntimeValue {
  return fromAnswer(target && key && isPlain(target) ? hasKey(target, key, at) : undefined, at);
}

export function mapEntries(map: Dict, at: Site, pick = PAIR): Items {
  return listEntries(map, at, (key, value) => pick(key, value, at));
}

export function mapMember(map: Dict, name: string, at: Site): RuntimeValue {
  const { state } = map.cell;
  if (name === 'size') return isExact(state) ? computed(state.entries.size, at) : unknownNonNull(at);
  return builtin((call) => {
    const [key = itemAt(call, unknownFrom(call)), value] = call.args;
    const pick = new Map(Object.entries({ keys: KEY, values: VALUE, entries: PAIR })).get(name);
    if (pick) return toList(mapEntries(map, call, pick), call);
    if (name === 'get') return lookUp(map, key.value, call);
    if (name === 'has') return fromAnswer(hasKey(map, key.value, call), call);
    if (name === 'delete') {
      const wasThere = hasKey(map, key.value, call);
      update(map, call, (entries) => entries.remove(key.value));
      return fromAnswer(wasThere, call);
    }
    if (name === 'set' && value) update(map, call, (entries) => entries.set(key, value));
    else if (name === 'forEach') {
      iterate(mapEntries(map, call), call, (pair) =>
        callWith(key.value, (exactItems(pair.value, call) ?? []).toReversed(), call, {
          open: newGap('unsupported', call.span),
        }),
      );
    } else return callUnknown(call, map);
    return map;
  }, at);
}

export function setMember(set: List, name: string, at: Site): RuntimeValue | undefined {
  if (name === 'size') return lengthOf(set, at);
  if (name === 'add') return builtin((call) => call.args[0] && addTo(set, call.args[0], call), at);
  if (name === 'delete') return builtin((call) => removeFrom(set, call), at);
  return ['has', 'values', 'forEach'].includes(name)
    ? arrayMember(set, name === 'has' ? 'includes' : name, at)
    : undefined;
}

function addTo(set: List, item: Item, at: Site): RuntimeValue {
  const isThere = contains(set, item.value, at);
  if (!isThere) append(set, [{ ...item, maybe: isThere === undefined }], at);
  return set;
}

function removeFrom(set: List, call: Call): RuntimeValue {
  const [unwanted = unknownFrom(call)] = valuesOf(call);
  const wasThere = contains(set, unwanted, call);
  const items = set.cell.state.items.flatMap((item) => {
    const isIt = isSame(item.value, unwanted);
    return isIt ? [] : { ...item, maybe: isIt === undefined || item.maybe };
  });
  call.interpreter.write(set.cell, { ...set.cell.state, items });
  return fromAnswer(wasThere, call);
}

/** Keys that are array indexes come first, in order. */
function ownProperties(call: Call, pick: Pick): RuntimeValue {
  const [source = unknownFrom(call)] = valuesOf(call);
  if (source.kind === 'list') {
    const indexed = (item: Item, index: RuntimeValue): Item => pick(asText(itemAt(call, index), call), item, call);
    return collect(source.cell.state, call, (item, index) => ({ ...NO_ITEMS, items: [indexed(item, index)] }));
  }
  if (source.kind === 'dict' && source.flavor) return listOf(call, []);
  const { entries, open } = entriesOf(source, call);
  const rank = ([name]: readonly [string, unknown]): number => (/^(0|[1-9]\d{0,8})$/.test(name) ? Number(name) : 1e9);
  const ordered = newDict(call, new Map([...entries].sort((a, b) => rank(a) - rank(b))), open);
  return toList(
    listEntries(ordered, call, (key, value) => pick(asText(key, call), value, call)),
    call,
  );
}

function asText(key: Item, at: Site): Item {
  const position = numberOf(key.value);
  return position === undefined ? key : { ...key, value: computed(String(position), at) };
}

function fromPairs(call: Call, flavor?: string): RuntimeValue {
  const { entries, open } = entriesFromPairs(call.args[0] ? itemsOf(call.args[0].value, call) : NO_ITEMS, call);
  return newDict(call, entries, open, { flavor });
}

function blanks(length: RuntimeValue | undefined, at: Site): Items {
  const count = numberOf(length);
  if (count === undefined || count > MAX_LENGTH) return anyItems(gapAt(at, length));
  return { ...NO_ITEMS, items: Array.from({ length: count }, () => itemAt(at, nothing(at.span))) };
}

/** An enum also maps each of its numbers to its name. */
export function withNames(call: Call): RuntimeValue | undefined {
  const [members] = valuesOf(call);
  if (members?.kind !== 'dict') return undefined;
  update(members, call, (builder) => {
    for (const [name, entry] of members.cell.state.entries) {
      if (numberOf(entry.value) !== undefined) builder.set(entry, itemAt(call, computed(name, call)));
      else builder.open ||= entry.value.kind !== 'scalar' && gapAt(call, entry.value);
    }
    return builder;
  });
  return members;
}

function deepCopy(value: RuntimeValue, at: Site, depth = 0): RuntimeValue {
  at.interpreter.spend(1);
  if (value.kind === 'scalar' || value.kind === 'nothing') return value;
  const copy = <T extends Item>(item: T): T => ({ ...item, value: deepCopy(item.value, at, depth + 1) });
  if (depth > MAX_DEPTH || (value.kind !== 'list' && value.kind !== 'dict')) return unknownFrom(at, value);
  if (value.kind === 'list')
    return newList(at, value.cell.state.items.map(copy), value.cell.state.open, { flavor: value.flavor });
  const { entries, open } = entriesOf(value, at);
  const copies = Array.from(entries, ([name, entry]) => [name, { ...copy(entry), via: at.span }] as const);
  return newDict(at, new Map(copies), open, { flavor: value.flavor });
}
