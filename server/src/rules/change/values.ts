import { type Shape, shapeAt } from '../../catalog/shape';
import { findCheckedType } from '../../catalog/types';
import { isJsonList, isJsonObject, type Json, type JsonObject } from '../../model/value';
import type { Field } from '../engine/field';
import { CLEARED_BY_REPLACING } from './effects';

const EMPTY_VALUES: JsonObject = { array: [], object: {}, boolean: false };

/** The provider's own configuration supplies these when they are absent. */
const PROVIDER_DEFAULTS = ['project', 'region', 'zone', 'location'];

/** What a default that is no single value may have come to. For a field that is not listed, it may be anything. */
const LIKELY_DEFAULTS: readonly (readonly [key: RegExp, value: RegExp])[] = [
  [/^maxPods(PerNode)?$/, /^(30|110|250)$/],
  [/^osDiskSizeG[bB]$/, /^(0|128)$/],
  [/^osSku$/i, /^(Ubuntu|Windows2022)$/],
  [/^vnetSubnetI[dD]$/, /\/aks-subnet$/],
  [/^amiType$/, /^AL2(_x86_64|023_x86_64_STANDARD)$/],
  [/^diskSize$/, /^(20|50)$/],
  [/^serviceAccount$/, /^default$|-compute@developer\./],
  [/^oauthScopes$/, /devstorage\.read_only|storage-ro/],
  [/^nodeResourceGroup$/, /^MC_/i],
  [/^(name|nodeGroupName|resourceName|agentPoolName)$/, /[\da-f]{7}$/],
];

/** Providers keep what is deployed when a value with no known default is taken away, except for these. */
const CLEARED = new Set([
  ...CLEARED_BY_REPLACING,
  ...['kubeletConfig', 'linuxOsConfig', 'podSubnetId', 'gpuInstance', 'proximityPlacementGroupId', 'hostGroupId'],
  ...['gpuPartitionMode', 'remoteAccess', 'launchTemplate', 'nodeGroup', 'bootDiskKmsKey'],
]);

/** Whether the cloud certainly gets another value. An unknown is no change, and nor is a default spelt out. */
export function differs(before: Field, after: Field): boolean {
  const [old, now] = [comparable(before), comparable(after)];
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
  return isDropped || CLEARED.has(field.key);
}

function mayBeDefault(field: Field): boolean {
  if (PROVIDER_DEFAULTS.includes(field.key)) return true;
  if (defaultsOf(field)?.defaultNote === undefined) return false;
  const likely = LIKELY_DEFAULTS.find(([key]) => key.test(field.key));
  return likely?.[1].test(String(field.scalar ?? comparable(field))) ?? true;
}

/** What an absent field comes to: the value that an Ocean group inherits, else the default. */
function implicitValue(field: Field): Json | undefined {
  const [pool] = field.owner.pools;
  const inherited = pool && pool.template?.fields.at(field.path);
  if (inherited && !inherited.isAbsent) return inherited.json;
  const shape = defaultsOf(field);
  return shape?.default ?? (shape?.defaultNote === undefined ? EMPTY_VALUES[shape?.type ?? ''] : undefined) ?? null;
}

/** An Ocean group has its cluster's defaults. */
function defaultsOf({ owner, path, shape }: Field): Shape | undefined {
  const cluster = owner.type.kind === 'ocean-group' ? findCheckedType('spotinst:azure:OceanNp') : undefined;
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
