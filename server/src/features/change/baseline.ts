import type { Revision } from '../../model/host';
import { declaresPools } from '../workspace/discovery';
import { type Baseline, Workspace } from '../workspace/workspace';

/** From now on, findings for the revision's repository include what has changed since. */
export async function compareWith(workspace: Workspace, revision: Revision): Promise<void> {
  const past = new Workspace({ ...workspace.host, files: revision.files }, workspace.roots);
  const matters = (path: string): boolean => [workspace, past].some((side) => hasPools(side, path));
  const baseline: Baseline = { ...revision, workspace: past, changed: revision.changed.filter(matters) };
  for (const path of baseline.changed) await Promise.all([workspace.prepare(path), past.prepare(path)]);
  workspace.baselines = [...workspace.baselines.filter(({ root }) => root !== revision.root), baseline];
}

/** The changed files that declared pools at the base, whether or not they still exist. */
export function formerPoolFiles(workspace: Workspace): string[] {
  return workspace.baselines.flatMap((baseline) =>
    baseline.changed.filter((path) => hasPools(baseline.workspace, path)),
  );
}

function hasPools({ sources }: Workspace, path: string): boolean {
  return declaresPools((file) => sources.peek(file), path);
}
