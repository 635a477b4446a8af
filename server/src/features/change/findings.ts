import type { Finding } from '../../model/finding';
import { readIfPossible } from '../../model/host';
import { lineEnd } from '../../model/text';
import {
  changeFinding,
  changesExternalName,
  consequenceOf,
  externalNameFinding,
  isDeletedWithDeclaration,
  removalMessage,
  renameFinding,
} from '../../rules/change/consequences';
import type { Subject } from '../../rules/engine/subject';
import { inStack, mergeRepeats } from '../check/merge';
import { analysesOf } from '../workspace/programs';
import type { Workspace } from '../workspace/workspace';
import { changesIn, type Comparison, type Edited } from './changes';

/** What the edits since the base revision will do to the resources that these files bear on. */
export function changeFindings(workspace: Workspace, paths: readonly string[], stack?: string): Finding[] {
  const comparisons = changesIn(workspace, paths, stack);
  if (comparisons.length === 0) return [];
  const wanted = new Set([
    ...paths,
    ...paths.flatMap((path) => analysesOf(workspace, path)).flatMap(({ reached }) => [...reached]),
  ]);
  const found = comparisons.flatMap((comparison) => {
    const { base, edited, removed } = comparison;
    const edits = edited
      .filter(({ after }) => wanted.has(after.resource.span.file))
      .flatMap((edit) => editFindings(edit, base));
    const removals = removed
      .filter(({ resource }) => wanted.has(resource.span.file) || wanted.has(comparison.projectFile ?? ''))
      .map((subject) => removal(workspace, subject, comparison));
    return [...edits, ...removals].map((finding) => inStack(finding, comparison.stack));
  });
  return mergeRepeats(found);
}

function editFindings({ before, after, isRenamed, changes }: Edited, base: string): Finding[] {
  // A renamed resource is created afresh, so nothing is an update to it.
  if (isRenamed) return isDeletedWithDeclaration(before) ? [renameFinding(before, after, base)] : [];
  if (changesExternalName(before, after)) return [externalNameFinding(before, after, base)];
  return changes.flatMap((change) => {
    const consequence = consequenceOf(change, changes);
    return consequence ? [changeFinding(change, consequence, base)] : [];
  });
}

function removal({ sources }: Workspace, subject: Subject, { base, projectFile }: Comparison): Finding {
  const former = subject.resource.span.file;
  const file = readIfPossible(sources, former) === undefined ? (projectFile ?? former) : former;
  const span = { file, start: 0, end: lineEnd(sources.lines(file).text, 0) };
  return {
    rule: 'change/removes-pool',
    severity: 'warning',
    message: removalMessage(subject, base),
    span,
    related: [],
    fixes: [],
  };
}
