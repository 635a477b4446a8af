import { groupBy } from '../../model/lists';
import { walk } from '../../model/value';
import type { Subject } from '../../rules/engine/subject';
import { previewName } from '../preview';
import type { Deployment } from './deployments';

export interface Counterparts {
  readonly before: Subject;
  readonly after: Subject;
  /** Renamed without an alias, which deploys as a deletion and a creation. */
  readonly isRenamed: boolean;
}

type Key = (subject: Subject) => string;

/** Matches each resource at the base with what it has become. */
export function pairUp(before: readonly Subject[], now: Deployment): { pairs: Counterparts[]; removed: Subject[] } {
  const old = new Set(before);
  const added = new Set(now.subjects);
  const pairs: Counterparts[] = [];
  const pair = (earlier: Subject | undefined, later: Subject | undefined, hasOtherName = false): void => {
    if (!earlier || !later || !old.has(earlier) || !added.has(later)) return;
    const isCertain = earlier.name.scalar !== undefined && !earlier.resource.conditional && !isVague(later, now);
    pairs.push({ before: earlier, after: later, isRenamed: hasOtherName && isCertain });
    old.delete(earlier);
    added.delete(later);
  };
  /** Where a key has several resources on either side, which became which is a guess. */
  const matchUnique = (key: Key, accept = pair): void => {
    const waiting = groupBy(old, key);
    for (const [name, [later, another]] of groupBy(added, key)) {
      const earlier = waiting.get(name) ?? [];
      if (!another && earlier.length === 1) accept(earlier[0], later);
    }
  };
  const matchEqual = (key: Key, hasOtherName = false): void => {
    const withContent: Key = (subject) => [key(subject), ...leavesOf(subject).sort()].join('\n');
    const waiting = groupBy(old, withContent);
    for (const later of added) pair(waiting.get(withContent(later))?.shift(), later, hasOtherName);
  };

  // Overlays for several environments repeat a name, so the file decides first.
  for (const key of [inFile(identity), identity]) {
    matchUnique(key);
    matchEqual(key);
    matchUnique(key);
  }
  const byIdentity = groupBy(old, identity);
  for (const later of added)
    for (const name of later.tool.formerNames(later, false).known)
      pair(byIdentity.get(identity(later, name))?.[0], later);
  matchEqual(family, true);
  matchUnique(inFile(family), (earlier, later) => {
    if (earlier && later?.name.scalar !== undefined && areAlike(earlier, later)) pair(earlier, later, true);
  });

  const inDoubt = new Set([...added].flatMap((later) => (isVague(later, now) ? family(later) : identity(later))));
  return {
    pairs,
    removed: [...old].filter((earlier) => !inDoubt.has(family(earlier)) && !inDoubt.has(identity(earlier))),
  };
}

/** The same across API versions and files. */
export function identity(subject: Subject, name = previewName(subject.resource)): string {
  return `${family(subject)} ${subject.tool.namespaceOf(subject) ?? ''} ${name}`;
}

function family({ type }: Subject): string {
  return type.token.replace(/\/v1beta\d\//, '/');
}

function inFile(key: Key): Key {
  return (subject) => `${key(subject)} ${subject.resource.span.file}`;
}

/** Each value with its path. How an unknown is written doesn't count: a variable may have been renamed too. */
function leavesOf({ resource }: Subject): string[] {
  const leaves: string[] = [];
  walk(resource.args, (value, path) => {
    if (value.kind === 'scalar' || value.kind === 'unknown')
      leaves.push(JSON.stringify([path, value.kind === 'scalar' ? value.value : null]));
  });
  return leaves;
}

/** Half of the old values or more are still there. */
function areAlike(before: Subject, after: Subject): boolean {
  const old = leavesOf(before);
  const now = new Set(leavesOf(after));
  return old.filter((leaf) => now.has(leaf)).length * 2 >= old.length;
}

/** Its name or one of its aliases is unknown, and so could be any old name. */
function isVague(subject: Subject, { mentionsAliases = false }: Deployment): boolean {
  return subject.name.scalar === undefined || !subject.tool.formerNames(subject, mentionsAliases).isComplete;
}
