import type { Concept } from '../../catalog/concepts';
import type { Machine } from '../../catalog/machines';
import type { Kind } from '../../catalog/resource-type';
import { findConcept } from './concepts';
import type { Field } from './field';
import type { ResourceSet } from './resource-set';
import type { Subject } from './subject';

/** One node pool, read by concept rather than by its dialect's field names. */
export class Pool {
  readonly #fields = new Map<Concept, Field>();

  constructor(
    readonly owner: Subject,
    /** The map that holds the pool's fields. */
    readonly fields: Field,
  ) {}

  get kind(): Kind {
    return this.owner.type.kind;
  }

  /** Declared inside a cluster resource. */
  get isInline(): boolean {
    return this.fields !== this.owner.args;
  }

  /** Whether this dialect has the concept here. If not, `get` gives a field that is always absent. */
  has(concept: Concept): boolean {
    return this.get(concept).shape !== undefined;
  }

  get(concept: Concept): Field {
    const field = this.#fields.get(concept) ?? findConcept(this.fields, concept);
    this.#fields.set(concept, field);
    return field;
  }

  /** The cluster resource, if the pool is part of it or refers to it. */
  get cluster(): Subject | undefined {
    return this.kind.endsWith('-cluster') ? this.owner : this.get('cluster').target;
  }

  /** The pools that are certain to exist in the same cluster. It includes this one, unless it is conditional. */
  get peers(): readonly Pool[] {
    const groups = this.owner.resourceSet.once(groupByCluster);
    return groups.get(this) ?? groups.get(clusterKey(this)) ?? [];
  }

  /** The table row for a size field or one of its items. */
  machine(size: Field = this.get('size')): Machine | undefined {
    const table = size.shape?.machine;
    return table && this.owner.catalog.machines(table).find(size.string);
  }
}

function clusterKey(pool: Pool): unknown {
  const { cluster, owner } = pool;
  if (cluster) return cluster;
  const reference = pool.get('cluster');
  const name = reference.string ?? owner.tool.referenceName(reference).string;
  // A bare name is only unique within its resource group, project, location or namespace.
  const scope = ['resourceGroupName', 'project', 'location', 'region'].map((key) => owner.args.child(key).stringOr(''));
  const parts = [name, ...scope, owner.tool.namespaceOf(owner)];
  return parts.includes(undefined) || owner.tool.hasOwnProvider(owner)
    ? pool
    : [owner.type.provider, ...parts].join('\n');
}

/** Each group is filed under its cluster's key, and under each of its pools. */
function groupByCluster(resourceSet: ResourceSet): Map<unknown, Pool[]> {
  const groups = new Map<unknown, Pool[]>();
  for (const pool of resourceSet.subjects.flatMap((subject) => (subject.resource.conditional ? [] : subject.pools))) {
    const key = clusterKey(pool);
    const group = groups.get(key) ?? [];
    group.push(pool);
    groups.set(key, group).set(pool, group);
  }
  return groups;
}
