import { locate } from '../../model/address';
import type { ChangeList, ChangeRow } from '../../protocol-panel';
import { consequenceOf, describeSide, isDeletedWithDeclaration } from '../../rules/change/consequences';
import type { Subject } from '../../rules/engine/subject';
import { changesIn, type Comparison } from '../change/changes';
import type { Workspace } from '../workspace/workspace';
import type { PlaceOf } from './cells';
import { counterpart } from './counterpart';

type Row = Omit<ChangeRow, 'stacks'>;

/** What has changed since the base, in any stack: an edit may be harmless in the one that is previewed. */
export function changeList(workspace: Workspace, shown: Subject, placeOf: PlaceOf): ChangeList | undefined {
  const comparisons = changesIn(workspace, [shown.resource.span.file]);
  const merged = new Map<string, ChangeRow & { stacks: string[] }>();
  for (const comparison of comparisons) {
    for (const row of [...edits(comparison, shown, placeOf), ...removals(comparison, shown)]) {
      const key = JSON.stringify([row.field, row.before, row.after, row.effect]);
      const known = merged.get(key) ?? { ...row, stacks: [] };
      if (comparison.stack !== undefined) known.stacks.push(comparison.stack);
      merged.set(key, known);
    }
  }
  const rows = [...merged.values()].sort((a, b) => Number(b.isDisruptive) - Number(a.isDisruptive));
  return comparisons[0] && rows.length > 0 ? { base: comparisons[0].base, rows } : undefined;
}

function edits({ edited }: Comparison, shown: Subject, placeOf: PlaceOf): Row[] {
  const pair = edited.find(({ after }) => counterpart(shown, after.resourceSet) === after);
  if (!pair) return [];
  const rows = pair.changes.map((change): Row => {
    const consequence = consequenceOf(change, pair.changes);
    return {
      field: change.after.fullName,
      before: describeSide(change.before),
      after: describeSide(change.after),
      effect: consequence?.text ?? 'Updates in place.',
      isDisruptive: consequence !== undefined && consequence.severity !== 'info',
      place: placeOf(locate(change.after).written),
    };
  });
  if (!pair.isRenamed || !isDeletedWithDeclaration(pair.before)) return rows;
  const renaming = {
    field: 'resource name',
    before: pair.before.name.shown,
    after: pair.after.name.shown,
    effect: 'That deletes the resource and creates a new one.',
    isDisruptive: true,
    place: placeOf(pair.after.resource.name.span),
  };
  return [renaming, ...rows];
}

/** A resource that is gone can't be chosen, so it shows with those that remain in its file. */
function removals({ removed }: Comparison, shown: Subject): Row[] {
  return removed
    .filter(({ resource }) => resource.span.file === shown.resource.span.file)
    .map(({ name }) => ({
      field: name.shown,
      before: 'declared',
      after: 'removed',
      effect: 'A deploy deletes it.',
      isDisruptive: true,
    }));
}
