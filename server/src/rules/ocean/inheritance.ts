import type { Concept } from '../../catalog/concepts';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';

/** The node template of the cluster that an Ocean group belongs to, if `oceanId` can be traced. */
export function templateOf(pool: Pool): Pool | undefined {
  const cluster = pool.kind === 'ocean-group' ? pool.cluster : undefined;
  return cluster?.type.kind === 'ocean-cluster' ? cluster.pools[0] : undefined;
}

/**
 * The field that decides a concept, or a dotted path, for a pool's nodes. It is the pool's own, except that an Ocean
 * group takes what it leaves unset from its cluster. With no cluster in sight, unset is unknown.
 */
export function effective(pool: Pool, conceptOrPath: Concept | (string & {})): Field {
  const own = fieldOf(pool, conceptOrPath);
  if (pool.kind !== 'ocean-group' || !own.shape || !own.isAbsent) return own;
  const template = templateOf(pool);
  const inherited = template && fieldOf(template, conceptOrPath);
  // Spot doesn't say whether a group's block is merged with the cluster's or replaces it.
  const hasOwnBlock = !pool.fields.child(own.path[0] ?? '').isAbsent;
  return own.orElse(hasOwnBlock && !inherited?.isAbsent ? undefined : inherited);
}

/**
 * The first of a fault's fields that the pool sets itself. If there is none, the fault lies wholly in the cluster's
 * template and is reported there.
 */
export function firstOwn(pool: Pool, ...fields: readonly (Field | undefined)[]): Field | undefined {
  return fields.find((field) => field && isOwn(pool, field) && field.isSet);
}

export function isOwn(pool: Pool, field: Field): boolean {
  return field.owner === pool.owner;
}

/** For a message: "osType", or "the cluster's osType" where it is inherited. */
export function nameIn(pool: Pool, field: Field): string {
  if (!isOwn(pool, field)) return `the cluster's ${field.fullName}`;
  const prefix = `${pool.fields.fullName}.`;
  return pool.isInline && field.fullName.startsWith(prefix) ? field.fullName.slice(prefix.length) : field.fullName;
}

/** The same field of the pool itself, which overrides an inherited one. */
export function overriding(pool: Pool, field: Field): Field {
  return isOwn(pool, field) ? field : pool.owner.fieldAt(field.path);
}

function fieldOf(pool: Pool, conceptOrPath: string): Field {
  const concept = conceptOrPath as Concept;
  return pool.has(concept) ? pool.get(concept) : pool.fields.get(conceptOrPath);
}
