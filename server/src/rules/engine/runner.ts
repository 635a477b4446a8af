import type { Kind } from '../../catalog/resource-type';
import type { Finding } from '../../model/finding';
import type { Resource } from '../../model/resource';
import type { Rule } from '../rule';
import { toFinding } from './findings';
import type { ResourceSet, Trace } from './resource-set';
import type { Subject } from './subject';

export interface RuleResults {
  readonly findings: readonly Finding[];
  /** The rules that met an unknown, and so may have kept quiet about a real mistake. */
  readonly unsure: readonly string[];
}

interface Outcome extends Trace {
  readonly rule: Rule;
  readonly findings: readonly Finding[];
}

interface Remembered extends RuleResults {
  readonly range: string;
  readonly lookingAround: readonly Rule[];
}

/** Runs rules over programs, and remembers what they said about each resource that has not changed. */
export class RuleRunner {
  readonly #byKind = new Map<Kind, Rule[]>();
  readonly #remembered = new WeakMap<Resource, Remembered>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      for (const kind of rule.check?.kinds ?? []) this.#byKind.set(kind, [...(this.#byKind.get(kind) ?? []), rule]);
    }
  }

  check(resourceSet: ResourceSet): Map<Resource, RuleResults> {
    return new Map(resourceSet.subjects.map((subject) => [subject.resource, this.#resultsFor(subject)]));
  }

  #resultsFor(subject: Subject): RuleResults {
    const { resource, version, resourceSet } = subject;
    let own = this.#remembered.get(resource);
    let shared: Outcome[];
    if (own?.range === version.range) {
      shared = own.lookingAround.map((rule) => runRule(rule, subject));
    } else {
      const rules = subject.isOnlyObserved ? [] : (this.#byKind.get(subject.type.kind) ?? []);
      const outcomes = rules.map((rule) => runRule(rule, subject));
      shared = outcomes.filter(({ lookedAround }) => lookedAround);
      const local = outcomes.filter(({ lookedAround }) => !lookedAround);
      const schema = { findings: resourceSet.schemaFindings(subject), unsure: [] };
      own = { ...add(schema, local), range: version.range, lookingAround: shared.map(({ rule }) => rule) };
      this.#remembered.set(resource, own);
    }
    return add(own, shared);
  }
}

function add({ findings, unsure }: RuleResults, outcomes: readonly Outcome[]): RuleResults {
  return {
    findings: [...findings, ...outcomes.flatMap((outcome) => outcome.findings)],
    unsure: [...unsure, ...outcomes.filter(({ metUnknown }) => metUnknown).map(({ rule }) => rule.id)],
  };
}

function runRule(rule: Rule, subject: Subject): Outcome {
  const trace: Trace = { metUnknown: false, lookedAround: false };
  subject.resourceSet.trace = trace;
  const findings: Finding[] = [];
  try {
    rule.check?.run(subject, (found) => findings.push(toFinding(rule.id, rule.severity, found)));
  } catch (error) {
    const message = `Poolsense's rule ${rule.id} failed, so this resource was not checked against it: ${String(error)}`;
    findings.push(toFinding('input/internal-error', 'warning', { at: subject.args, message }));
    trace.metUnknown = true;
  }
  return { rule, findings, ...trace };
}
