import { callWith, escape } from '../../../evaluator/calls';
import { ANY_SLOTS, itemsOf, newDict, NO_SLOTS, toList, twinOf } from '../../../evaluator/collections';
import {
  type Call,
  type Datum,
  type Dict,
  type Item,
  itemAt,
  type Items,
  nothing,
  type Site,
  type Slots,
  unknownFrom,
  valuesOf,
} from '../../../evaluator/data';
import type { Answer } from '../../../evaluator/logic';
import { entriesOf, hasKey, SlotsBuilder, slotsFromPairs, slotsOf, update } from '../../../evaluator/maps';
import { lookUp } from '../../../evaluator/members';
import { encloses } from '../../../model/span';
import { type Functions, isMapping, methodOf, type Run, taking, tupleOf } from './values';

export const DICT_FUNCTIONS: Functions = {
  dict: gather,
  'collections.OrderedDict': gather,
  'collections.defaultdict'(call) {
    const [factory = unknownFrom(call)] = valuesOf(call);
    return { ...gather({ ...call, args: call.args.slice(1) }), grows: true, zero: (at) => callWith(factory, [], at) };
  },
  'types.MappingProxyType': ({ args }) => args[0]?.value,
  'types.SimpleNamespace': (call) => ({ ...gather(call), isRecord: true }),
  'dict.fromkeys': taking('iterable value', (call, keys = unknownFrom(call), value = nothing(call.span)) => {
    const { items, open } = itemsOf(keys, call);
    const builder = new SlotsBuilder(call);
    for (const key of items) builder.set(key, { value, span: call.span, maybe: key.maybe });
    return newDict(call, builder.slots, builder.open || open);
  }),
};

export function dictMember(dict: Dict, name: string, at: Site): Datum | undefined {
  const view = (pick: (key: Item, value: Item) => Item): Run =>
    taking('', (call) => toList(entriesOf(dict, call, pick), call, 'view'));
  const methods: Functions = {
    keys: view((key) => key),
    values: view((_, value) => value),
    items: view((key, { value, span }) => itemAt(at, tupleOf([key, { value, span }], at))),
    get: taking('key default', (call, key, fallback) => find(dict, key, call, fallback ?? nothing(call.span))),
    pop: taking('key default', (call, key, fallback) => key && removeKey(dict, key, call, fallback)),
    setdefault: taking('key default', (call, key, fallback = nothing(call.span)) => {
      const value = find(dict, key, call, fallback);
      const [given, span] = [call.args[0], call.args[1]?.span ?? call.span];
      if (given && !holdsKey(dict, given.value, call)) update(dict, call, (slots) => slots.set(given, { value, span }));
      return value;
    }),
    update(call) {
      const added = gather(call).cell.state;
      const slots = new Map(Array.from(added.slots, ([key, slot]) => [key, { ...slot, via: undefined }]));
      update(dict, call, (builder) => builder.spread({ ...added, slots }));
      return nothing(call.span);
    },
    clear: taking('', (call) => (call.machine.write(dict.cell, NO_SLOTS), nothing(call.span))),
    copy: taking('', (call) => ({ ...union([dict], call), zero: dict.zero, grows: dict.grows })),
  };
  return methodOf(dict, methods, name, at);
}

/** `dict(...)`, and every other call that only gathers its keywords. A fix can add to them. */
export function gather(call: Call): Dict {
  const builder = new SlotsBuilder(call);
  const [source] = call.args;
  if (source) builder.spread(entriesFrom(source.value, call), source.span);
  builder.spread(call.open ? ANY_SLOTS : NO_SLOTS).spread(call.named ?? NO_SLOTS);
  const origin = call.argumentsSpan ?? call.span;
  return newDict(call, builder.slots, builder.open, { origin, computed: !call.named });
}

/** `a | b` */
export function union(operands: readonly Datum[], at: Site): Dict {
  const builder = new SlotsBuilder(at);
  for (const one of operands) builder.spread(slotsOf(one, at), encloses(at.span, one.origin) ? undefined : at.span);
  return newDict(at, builder.slots, builder.open);
}

export function keysOf(dict: Dict, at: Site): Items {
  return entriesOf(dict, at, (key) => key);
}

export function holdsKey(source: Datum, key: Datum, at: Site): Answer {
  return source.kind === 'dict' && isLookalike(source, key) ? undefined : hasKey(source, key, at);
}

/** Gives what it removed. */
export function removeKey(dict: Dict, key: Datum, at: Site, fallback?: Datum): Datum | undefined {
  if (isLookalike(dict, key)) return undefined;
  const value = find(dict, key, at, fallback);
  update(dict, at, (slots) => slots.remove(key));
  return value;
}

function find(dict: Dict, key: Datum | undefined, at: Site, fallback?: Datum): Datum {
  const found = key && !isLookalike(dict, key) ? lookUp(dict, key, at, fallback) : undefined;
  if (!found && fallback) escape(fallback, at);
  return found ?? unknownFrom(at);
}

/** The evaluator files `1` and `"1"` under one name, as it does an enum's member and its value. */
function isLookalike(dict: Dict, key: Datum): boolean {
  if (key.kind !== 'scalar') return false;
  const slot = dict.cell.state.slots.get(String(key.value));
  if (!slot) return dict.cell.state.slots.has(twinOf(key.value) ?? String(key.value));
  return typeof (slot.rawKey ?? '') !== typeof key.value || !slot.member?.isOpaque !== !key.member?.isOpaque;
}

/** A mapping, or pairs. */
function entriesFrom(source: Datum, at: Site): Slots {
  if ((source.kind === 'either' ? source.options : [source]).some(isMapping)) return slotsOf(source, at);
  return slotsFromPairs(itemsOf(source, at), at);
}
