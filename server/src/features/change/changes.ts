import { isInside } from '../../model/paths';
import type { Resource } from '../../model/resource';
import { changesExternalName, isDeletedWithDeclaration } from '../../rules/change/consequences';
import { type Change, diff } from '../../rules/change/diff';
import type { Subject } from '../../rules/engine/subject';
import type { Workspace } from '../workspace/workspace';
import { type Deployment, deploymentsOf, STANDALONE } from './deployments';
import { identity, type Counterparts, pairUp } from './pairing';

export interface Edited extends Counterparts {
  readonly changes: readonly Change[];
}

/** How one deployment differs from the base revision. */
export interface Comparison extends Pick<Deployment, 'stack' | 'projectFile'> {
  /** The revision's name. */
  readonly base: string;
  readonly edited: readonly Edited[];
  /** Certainly gone, and deleted from the cloud with it. */
  readonly removed: readonly Subject[];
}

/** Most of a large file is the same on each keystroke. */
const unchanged = new WeakMap<Resource, Resource>();

/** Compares the deployments that these files belong to. Other changed files come along, as a resource may have moved. */
export function changesIn(workspace: Workspace, paths: readonly string[], stack?: string): Comparison[] {
  return workspace.baselines.flatMap((baseline) => {
    const own = paths.filter((path) => isInside(baseline.root, path));
    const involved = own.length > 0 ? [...new Set([...own, ...baseline.changed])] : [];
    const current = deploymentsOf(workspace, involved, stack);
    return [...deploymentsOf(baseline.workspace, involved, stack)].flatMap(([key, past]) => {
      const now = current.get(key);
      if (!now) return [];
      const { pairs, removed } = pairUp(past.subjects, now);
      // A pool file may have become part of a program.
      const elsewhere =
        key === STANDALONE ? [...current].flatMap(([other, { subjects }]) => (other === key ? [] : subjects)) : [];
      const moved = new Set(elsewhere.map((subject) => identity(subject)));
      const isGone = (subject: Subject): boolean =>
        !now.incomplete &&
        !subject.resource.conditional &&
        subject.name.scalar !== undefined &&
        !moved.has(identity(subject));
      return {
        base: baseline.label,
        stack: now.stack,
        projectFile: now.projectFile,
        edited: pairs.flatMap(editOf),
        removed: removed.filter((subject) => isGone(subject) && isDeletedWithDeclaration(subject)),
      };
    });
  });
}

function editOf(pair: Counterparts): Edited[] {
  const { before, after, isRenamed } = pair;
  if (!isRenamed && unchanged.get(after.resource) === before.resource) return [];
  const changes = diff(before, after);
  if (isRenamed || changes.length > 0 || changesExternalName(before, after)) return [{ ...pair, changes }];
  unchanged.set(after.resource, before.resource);
  return [];
}
