import { mentionsSecret } from '../model/secret-names';
import { encloses, type Span } from '../model/span';
import { type Entry, isJsonList, type Json, secret, unknown, type Value } from '../model/value';
import { ANY_ITEMS, itemsOf, listOf, newDict, newList } from './collections';
import {
  computed,
  type Datum,
  holdsSecret,
  type Item,
  type Items,
  type Observation,
  type Site,
  type Slot,
  type Slots,
} from './data';
import { isNothing } from './logic';
import type { Machine } from './machine';
import { slotsOf } from './maps';

const MAX_DEPTH = 64;
const MAX_TEXT = 200;

/** Source text is cut where a keyed value begins, or what follows a mention of a secret: `env.PASSWORD ?? "abc"`. */
const KEYED_VALUE = /[\w"'][:=](?!=)/;
const UP_TO_OPERAND = /[^"'`(]+["'`(](?=.*\w)/gs;

/** Copies data as they are now into Values. */
export class Snapshot {
  /** What each Value was made from, and must still be when the program ends. */
  readonly #sources: (readonly [Value, readonly Observation[]])[] = [];
  readonly #ancestors = new Set<Datum>();

  constructor(private readonly machine: Machine) {}

  /** Undefined if the item is nothing. */
  take({ value: datum, span }: Item): Value | undefined {
    this.machine.spend(1);
    if (datum.kind === 'nothing') return undefined;
    const place = { span, origin: datum.origin, computed: datum.computed };
    if (datum.kind === 'scalar') return { kind: 'scalar', value: datum.value, written: datum.written, ...place };
    if (this.#ancestors.has(datum) || this.#ancestors.size > MAX_DEPTH) return this.#unknown(span);
    this.#ancestors.add(datum);
    const value = this.#compound(datum, span);
    this.#ancestors.delete(datum);
    return value;
  }

  /** Makes unknown whatever the program changed after the snapshot but before the SDK would read it. */
  dropStale(): void {
    for (const [value, observations] of this.#sources) {
      const isStale = observations.some(
        ([cell, state]) =>
          (this.machine.eventualStates.get(cell.state) ?? cell.state) !== state &&
          !('lost' in cell.state && cell.state.lost),
      );
      if (isStale) Object.assign(value, this.#unknown(value.span));
    }
  }

  #compound(datum: Datum, span: Span): Value | undefined {
    const { machine } = this;
    const at = { machine, span };
    if (datum.kind === 'pointer') return this.take({ value: datum.read(), span });
    if (datum.kind === 'output') return this.#watch(this.take({ value: datum.value, span }), datum.reads);
    if (datum.kind === 'either') {
      const options = datum.options
        .map((option) => (option.kind === 'pointer' ? option.read() : option))
        .filter(({ kind }) => kind !== 'nothing');
      const merged = { ...datum, options, computed: true };
      if (options.length === 1 && options[0]) return this.take({ value: options[0], span });
      if (options.every(({ kind }) => kind === 'list')) return this.#list(merged, itemsOf(merged, at), span);
      if (options.every(({ kind }) => kind === 'dict')) return this.#map(merged, slotsOf(merged, at), span);
    }
    const base = datum.kind === 'dict' ? datum.base : datum;
    if (base?.kind === 'resource') {
      return { ...this.#unknown(span), output: base.resource && { resource: base.resource, attribute: 'id' } };
    }
    if ((datum.kind === 'list' || datum.kind === 'dict') && !datum.cell.state.lost) {
      const isLate = machine.dialect.sendsLate && this.#ancestors.size > 1;
      const value =
        datum.kind === 'list' ? this.#list(datum, datum.cell.state, span) : this.#map(datum, slotsOf(datum, at), span);
      return this.#watch(value, isLate ? [[datum.cell, datum.cell.state]] : []);
    }
    if (holdsSecret(datum, machine)) return { ...secret(span), origin: datum.origin };
    return {
      ...this.#unknown(span),
      origin: datum.origin,
      output: datum.kind === 'unknown' ? datum.output : undefined,
    };
  }

  #list({ origin, computed }: Datum, state: Items, span: Span): Value {
    const items = state.items.flatMap((item) => (item.maybe ? [] : (this.take(item) ?? [])));
    const open = state.open || state.items.some(({ maybe }) => maybe);
    return { kind: 'list', items, open, span, origin, computed };
  }

  #map({ origin, computed }: Datum, { slots, open }: Slots, span: Span): Value {
    const entries = new Map<string, Entry>();
    for (const [name, slot] of slots) {
      const value = this.take(slot);
      const maybe = slot.maybe === true || mayBeNothing(slot.value);
      if (value) entries.set(name, { key: slot.key, value, maybe, via: slot.via, misspelt: slot.misspelt });
    }
    return { kind: 'map', entries, open, span, origin, computed };
  }

  #watch(value: Value | undefined, observations: readonly Observation[]): Value | undefined {
    if (value && observations.length > 0) this.#sources.push([value, observations]);
    return value;
  }

  #unknown(span: Span): Value & { kind: 'unknown' } {
    const { world } = this.machine;
    if (world.secrets.spans.some((literal) => encloses(span, literal))) return secret(span);
    const text = world.textOf(span.file).slice(span.start, Math.min(span.end, span.start + MAX_TEXT));
    return unknown(withoutRiskyEnd(text), span);
  }
}

function withoutRiskyEnd(text: string): string {
  const starts = [KEYED_VALUE.exec(text), [...text.matchAll(UP_TO_OPERAND)].find(([lead]) => mentionsSecret(lead))];
  const cuts = starts.flatMap((match) => (match ? match.index + match[0].length : []));
  return cuts.length > 0 ? `${text.slice(0, Math.min(...cuts))}…` : text;
}

function mayBeNothing(datum: Datum): boolean {
  if (datum.kind === 'output') return mayBeNothing(datum.value);
  return isNothing(datum) !== false;
}

/** A secret in the place of a scalar that the program treats as one somewhere. */
export function unlessSecret(datum: Datum, machine: Machine): Datum {
  if (datum.kind !== 'scalar' || !machine.world.secrets.has(datum)) return datum;
  machine.hasSecrets = true;
  return { kind: 'unknown', origin: datum.origin, present: true, truth: Boolean(datum.value), secret: true };
}

/** A value from a stack file or a data file, as the program gets it. */
export function fromValue(value: Value, at: Site): Datum {
  const { machine } = at;
  const made = { origin: value.origin, computed: value.computed };
  const itemOf = (child: Value): Item => ({ value: fromValue(child, at), span: child.span });
  machine.spend(1);
  switch (value.kind) {
    case 'scalar':
      return unlessSecret({ kind: 'scalar', value: value.value, written: value.written, ...made }, machine);
    case 'list':
      return newList(at, value.items.map(itemOf), value.open, made);
    case 'map': {
      const slots = Array.from(value.entries, ([name, entry]): [string, Slot] => [
        name,
        { ...entry, ...itemOf(entry.value) },
      ]);
      return newDict(at, new Map(slots), value.open, made);
    }
    case 'unknown':
      machine.hasSecrets ||= value.secret === true;
      return { kind: 'unknown', origin: value.origin, present: true, secret: value.secret };
  }
}

export function fromJson(json: Json, at: Site): Datum {
  at.machine.spend(1);
  if (json === null) return { kind: 'nothing', isNull: at.machine.dialect.isJavaScript, origin: at.span };
  if (typeof json !== 'object') return unlessSecret(computed(json, at), at.machine);
  if (isJsonList(json)) {
    return listOf(
      at,
      json.map((item) => fromJson(item, at)),
    );
  }
  const slots = Object.entries(json).map(([name, child]): [string, Slot] => [
    name,
    { key: at.span, span: at.span, value: fromJson(child, at) },
  ]);
  return newDict(at, new Map(slots));
}

export function parseJson(text: string, at: Site): Datum | undefined {
  let json: Json;
  try {
    json = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  return fromJson(json, at);
}

/** The datum as plain data, if all of it is known. Keys that hold `undefined` are left out. */
export function toPlain(datum: Datum, at: Site, depth = 0): Json | undefined {
  at.machine.spend(1);
  if (datum.kind === 'scalar') return datum.value;
  if (datum.kind === 'nothing') return null;
  if (depth > MAX_DEPTH || (datum.kind !== 'list' && datum.kind !== 'dict') || datum.flavor) return undefined;
  const state = datum.kind === 'dict' && datum.type ? ANY_ITEMS : datum.cell.state;
  const entries: [string, Json][] = [];
  for (const [key, { value, maybe }] of state.kind === 'items' ? state.items.entries() : state.slots) {
    const json = maybe ? undefined : toPlain(value, at, depth + 1);
    if (json === undefined) return undefined;
    const isDropped = typeof key === 'string' && value.kind === 'nothing' && !value.isNull;
    if (!isDropped || !at.machine.dialect.isJavaScript) entries.push([String(key), json]);
  }
  if (state.open) return undefined;
  return state.kind === 'items' ? entries.map(([, json]) => json) : Object.fromEntries(entries);
}
