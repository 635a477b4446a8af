import { type ChangeEffect, changeEffectAt, shapeAt } from '../../catalog/shape';
import { findCheckedType } from '../../catalog/types';
import { isJsonList, isJsonObject, type Json, type JsonObject, valueAt } from '../../model/value';
import type { Field } from '../engine/field';
import type { Subject } from '../engine/subject';
import { templateOf } from '../ocean/inheritance';
import { CLEARED_BY_REPLACING, effectOf } from './effects';

/** One field that is known to differ between the base revision and now. */
export interface Change {
  readonly before: Field;
  readonly after: Field;
  readonly effect: ChangeEffect;
}

/** The provider's own configuration supplies these when they are absent, so writing one out may change nothing. */
const PROVIDER_DEFAULTS = ['project', 'region', 'zone', 'location'];

const EMPTY_VALUES: JsonObject = { array: [], object: {}, boolean: false };

/** Compares resulting args, not text. An unknown on either side is no change, and nor is a default spelt out. */
export function diff(before: Subject, after: Subject): Change[] {
  const root = after.schema?.args;
  if (!root || !before.isManaged || !after.isManaged) return [];
  return differences(before.args, after.args).map(([old, now]) => ({
    before: old,
    after: now,
    effect: effectOf(old, now, changeEffectAt(root, now.path) ?? 'in-place'),
  }));
}

function differences(before: Field, after: Field): [Field, Field][] {
  const { shape, owner } = after;
  if (!shape || shape.unchecked || shape.readOnly || (before.isAbsent && after.isAbsent)) return [];
  if (after.path.length > 0 && (owner.ignores(after) !== false || appliesOnlyAtCreation(after))) return [];
  const properties = shape.block ? shape.items?.properties : shape.properties;
  if (properties) return Object.keys(properties).flatMap((key) => differences(...counterparts(before, after, key)));
  if (shape.items?.properties) return itemDifferences(before, after);
  const [old, now] = [comparable(before), comparable(after)];
  if (before.isAbsent && PROVIDER_DEFAULTS.includes(after.key)) return [];
  // With no known default, providers keep what is deployed when a value is taken away.
  const isKept = now === null && !CLEARED_BY_REPLACING.includes(after.key);
  return old === undefined || now === undefined || old === now || isKept ? [] : [[before, after]];
}

/** A field on both sides, under whichever generation's name each side uses. */
function counterparts(before: Field, after: Field, key: string): [Field, Field] {
  const pair = Object.entries(after.owner.type.renamed ?? {}).find((names) => names.includes(key)) ?? [];
  const inUse = (parent: Field): Field =>
    pair.map((name) => parent.get(name)).find((field) => !field.isAbsent) ?? parent.child(key);
  const now = inUse(after);
  return now.key === key ? [inUse(before), now] : [after.owner.nothing, after.owner.nothing];
}

/** Items with names, such as inline pools, are matched by name. A list that gains or loses one changes as a whole. */
function itemDifferences(before: Field, after: Field): [Field, Field][] {
  if (before.length === undefined || after.length === undefined) return [];
  if (before.length !== after.length) return [[before, after]];
  if (comparable(before) !== undefined && comparable(before) === comparable(after)) return [];
  const nameOf = (item: Field): string | undefined => item.child('name').string;
  const byName = new Map(before.items.map((item) => [nameOf(item), item]));
  return after.items.flatMap((item, index) =>
    differences((nameOf(item) === undefined ? undefined : byName.get(nameOf(item))) ?? before.child(index), item),
  );
}

function appliesOnlyAtCreation({ resource, path }: Field): boolean {
  const isIn = (section: string): boolean => valueAt(resource.manifest, ['spec', section, ...path]) !== undefined;
  return isIn('initProvider') && !isIn('forProvider');
}

/** Text that is equal for equal values. Null is unset with no known default, and undefined is unknown. */
function comparable(field: Field): string | null | undefined {
  const { shape } = field;
  const json = field.isAbsent ? implicitValue(field) : field.json;
  if (json === undefined || json === null) return json;
  const text = canonical(json, shape?.orderMatters ?? false);
  const ignoresCase = (shape?.items ?? shape)?.machine !== undefined || /^(location|region)$/.test(field.key);
  return ignoresCase ? text.toLowerCase().replaceAll(' ', '') : text;
}

/** What an absent field comes to: the value that an Ocean group inherits, else the default. */
function implicitValue({ owner, path, shape }: Field): Json | undefined {
  const [pool] = owner.pools;
  const inherited = pool && templateOf(pool)?.fields.at(path);
  if (inherited && !inherited.isAbsent) return inherited.json;
  const cluster = owner.type.kind === 'ocean-group' ? findCheckedType('spotinst:azure:OceanNp') : undefined;
  const fallback = shape?.default ?? (cluster && shapeAt(owner.catalog.schema(cluster).args, path)?.default);
  return fallback ?? EMPTY_VALUES[shape?.type ?? ''] ?? null;
}

function canonical(json: Json, ordered: boolean): string {
  if (isJsonObject(json))
    return `{${Object.entries(json)
      .map(([key, value]) => `${JSON.stringify(key)}:${canonical(value, ordered)}`)
      .sort()
      .join()}}`;
  if (!isJsonList(json)) return JSON.stringify(json === null ? null : String(json));
  const items = json.map((item) => canonical(item, ordered));
  return `[${(ordered ? items : items.sort()).join()}]`;
}
