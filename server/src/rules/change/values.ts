import { type Shape, shapeAt } from '../../catalog/shape';
import { CHECKED_TYPES } from '../../catalog/types';
import { isJsonList, isJsonObject, type Json, type JsonObject } from '../../model/value';
import type { Field } from '../engine/field';
import { matches } from './effects';

const EMPTY_VALUES: JsonObject = { array: [], object: {}, boolean: false };

/** Whether the cloud certainly gets another value. An unknown is no change, and nor is a default spelt out. */
export function differs(before: Field, after: Field): boolean {
  const old = comparable(before);
  const now = comparable(after);
  if (old === undefined || now === undefined || old === now) return false;
  if (now === null) return isCleared(after);
  return old !== null || !mayBeDefault(after);
}

/** Text that is equal for equal values. Null is unset with no known default, and undefined is unknown. */
export function comparable(field: Field): string | null | undefined {
  const { shape, key } = field;
  const json = field.isAbsent ? implicitValue(field) : field.json;
  if (json === undefined || json === null) return json;
  const text = canonical(json, shape?.orderMatters ?? false);
  const isCaseless = (shape?.items ?? shape)?.machine !== undefined || /^(location|region)$/.test(key);
  return isCaseless || /^\W{1,2}\/subscriptions\//i.test(text) ? text.toLowerCase().replaceAll(' ', '') : text;
}

function isCleared(field: Field): boolean {
  // The fields of a block go with it.
  const isDropped = field.parent !== field && field.parent.isAbsent && isCleared(field.parent);
  return isDropped || field.shape?.clearedWhenRemoved === true;
}

function mayBeDefault(field: Field): boolean {
  const { likelyDefault, defaultNote } = defaultsOf(field) ?? {};
  if (likelyDefault === undefined) return defaultNote !== undefined;
  return matches(likelyDefault, String(field.scalar ?? comparable(field))) === true;
}

/** What an absent field comes to: the value that the pool inherits, else the default. */
function implicitValue(field: Field): Json | undefined {
  const [pool] = field.owner.pools;
  const inherited = pool?.template?.fields.at(field.path);
  if (inherited && !inherited.isAbsent) return inherited.json;
  const shape = defaultsOf(field);
  return shape?.default ?? (shape?.defaultNote === undefined ? EMPTY_VALUES[shape?.type ?? ''] : undefined) ?? null;
}

/** A pool that inherits from its cluster has the cluster's defaults, even with no cluster in sight. */
function defaultsOf({ owner, path, shape }: Field): Shape | undefined {
  const cluster = CHECKED_TYPES.find(({ kind }) => kind === owner.type.inheritsFrom);
  return (cluster && shapeAt(owner.catalog.schema(cluster).args, path)) ?? shape;
}

function canonical(json: Json, ordered: boolean): string {
  if (isJsonObject(json)) {
    const entries = Object.entries(json).map(([key, value]) => `${JSON.stringify(key)}:${canonical(value, ordered)}`);
    return `{${entries.sort().join()}}`;
  }
  if (!isJsonList(json)) return JSON.stringify(json === null ? null : String(json));
  const items = json.map((item) => canonical(item, ordered));
  return `[${(ordered ? items : items.sort()).join()}]`;
}
