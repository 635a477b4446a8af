import type { Finding } from '../../model/finding';
import { applyEdits, type TextEdit } from '../../model/span';
import { previewName, previewValue } from '../preview';
import type { Workspace } from '../workspace/workspace';
import { offeredFixes } from './offer';

const MOST_PASSES = 200;

export interface BulkResult {
  /** The new text of each file that changed. It is also the workspace's buffer for that file. */
  readonly texts: ReadonlyMap<string, string>;
  readonly applied: number;
}

/** Applies fixes until none is left: the safe ones, and the first of each finding that `mayBeUnsafe` accepts. */
export function fixInBulk(
  workspace: Workspace,
  check: () => readonly Finding[],
  mayBeUnsafe: (finding: Finding) => boolean = () => false,
): BulkResult {
  const texts = new Map<string, string>();
  // One declaration may serve several stacks or loop turns, whose fixes would undo each other for ever.
  const firstTried = new Map<string, number>();
  let applied = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const round = new Map<string, TextEdit[]>();
    // One fix may settle another finding on its resource, so a pass gives each resource one, or the safe ones of one rule.
    const admitted = new Map<string, string | undefined>();
    for (const finding of check()) {
      const { file, start } = finding.at?.resource.span ?? finding.span;
      const resource = `${file}:${start}`;
      if (admitted.has(resource) && admitted.get(resource) !== finding.rule) continue;
      // Where the best fix is at a shared constant, dropping the setting is no stand-in for it.
      const fix = offeredFixes(workspace, finding).find(
        ({ safe, shared, removes }, rank) => !shared && (safe || (mayBeUnsafe(finding) && !(removes && rank > 0))),
      );
      if (!fix || (admitted.has(resource) && !fix.safe)) continue;
      const edits = [...fix.edits()].filter(([, edit]) => edit.text !== '' || edit.start < edit.end);
      const collides = edits.some(([path, edit]) =>
        round.get(path)?.some((other) => other.start <= edit.end && edit.start <= other.end),
      );
      if (edits.length === 0 || collides) continue;
      const attempt = fix.safe ? undefined : situationOf(finding);
      if (attempt && (firstTried.get(attempt) ?? pass) < pass) continue;
      if (attempt) firstTried.set(attempt, pass);
      for (const [path, edit] of edits) if (!round.get(path)?.push(edit)) round.set(path, [edit]);
      admitted.set(resource, fix.safe ? finding.rule : undefined);
      applied++;
    }
    if (round.size === 0) break;
    for (const [path, edits] of round) {
      const text = applyEdits(workspace.sources.lines(path).text, edits);
      texts.set(path, text);
      workspace.sources.setBuffer(path, text);
    }
  }
  return { texts, applied };
}

function situationOf({ rule, span, at }: Finding): string | undefined {
  if (!at) return undefined;
  const { resource, path } = at;
  return JSON.stringify([
    rule,
    span.file,
    path,
    previewName(resource),
    previewValue(resource.manifest ?? resource.args),
  ]);
}
