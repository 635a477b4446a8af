import type { Catalog } from '../../catalog/catalog';
import type { Kind, ResourceType } from '../../catalog/resource-type';
import { findCheckedType, findType } from '../../catalog/types';
import type { Finding } from '../../model/finding';
import { groupBy } from '../../model/groups';
import type { Stack } from '../../model/project';
import type { Resource } from '../../model/resource';
import type { Value } from '../../model/value';
import type { ProviderVersion } from '../../model/version';
import { validateAgainstSchema } from '../schema/validate';
import type { Field } from './field';
import { Subject } from './subject';

export interface Environment {
  readonly catalog: Catalog;
  versionOf(resource: Resource, type: ResourceType): ProviderVersion;
}

/** What the running rule has relied on. */
export interface Trace {
  metUnknown: boolean;
  /** It looked beyond its own resource, so its result can't be reused when another one changes. */
  lookedAround: boolean;
}

/** A reader hands back the same Resource while its text is unchanged, which makes it a cache key. */
const admitted = new WeakMap<Resource, { subject: Subject; schemaFindings: readonly Finding[] }>();

/** The resources that one stack of a program, or one file, declares. */
export class ResourceSet {
  trace: Trace = { metUnknown: false, lookedAround: false };
  readonly catalog: Catalog;
  readonly #subjects = new Map<Resource, Subject>();
  readonly #computed = new Map<unknown, unknown>();

  constructor(
    resources: readonly Resource[],
    readonly stack: Stack,
    environment: Environment,
  ) {
    this.catalog = environment.catalog;
    for (const resource of resources) {
      const type = findType(resource.type);
      if (type) this.#subjects.set(resource, this.#admit(resource, type, environment.versionOf(resource, type)));
    }
  }

  get subjects(): readonly Subject[] {
    return this.once(() => [...this.#subjects.values()], 'subjects');
  }

  subjectOf(resource: Resource): Subject | undefined {
    this.trace.lookedAround = true;
    return this.#subjects.get(resource);
  }

  /** The resource with this logical name, of the kind that the field's overlay says that it refers to. */
  referenced({ shape, owner }: Field, name: string): Subject | undefined {
    const matches = this.once(groupByName).get(nameKey(owner, shape?.refersTo, name));
    return matches?.length === 1 ? matches[0] : undefined;
  }

  /** What the schema found wrong with a resource. */
  schemaFindings({ resource }: Subject): readonly Finding[] {
    return admitted.get(resource)?.schemaFindings ?? [];
  }

  /** Computes something about the whole program once, so that a rule over n pools doesn't take n² steps. */
  once<T>(compute: (resourceSet: ResourceSet) => T, key: unknown = compute): T {
    this.trace.lookedAround = true;
    if (!this.#computed.has(key)) this.#computed.set(key, compute(this));
    return this.#computed.get(key) as T;
  }

  #admit(resource: Resource, type: ResourceType, version: ProviderVersion): Subject {
    const known = admitted.get(resource);
    if (known?.subject.version.range === version.range) {
      known.subject.resourceSet = this;
      return known.subject;
    }
    const checked = findCheckedType(resource.type);
    const schema = checked && this.catalog.schema(checked);
    const reading = (args: Value): Subject => new Subject(this, resource, type, schema, version, args);
    const validation = checked && validateAgainstSchema(reading(resource.args), this.catalog.validator(checked));
    const subject = reading(validation?.args ?? resource.args);
    admitted.set(resource, { subject, schemaFindings: validation?.findings ?? [] });
    return subject;
  }
}

function groupByName({ subjects }: ResourceSet): Map<string, Subject[]> {
  return groupBy(subjects, (subject) => nameKey(subject, subject.type.kind, subject.name.string));
}

function nameKey(neighbour: Subject, kind: Kind | undefined, name: string | undefined): string {
  return [kind, neighbour.tool.namespaceOf(neighbour), name].join('\n');
}
