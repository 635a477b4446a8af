import type { Finding } from '../../model/finding';
import { applyEdits, type TextEdit } from '../../model/span';
import { previewName, previewValue } from '../preview';
import type { Workspace } from '../workspace/workspace';
import { offeredFixes } from './offer';

const MOST_PASSES = 200;

export interface BulkOptions {
  /** Whether the finding's first fix is applied even if it is not safe. */
  readonly mayBeUnsafe?: (finding: Finding) => boolean;
  readonly mayEdit?: (path: string) => boolean;
}

export interface FixedFile {
  /** The new text. It is also the workspace's buffer for the file. */
  readonly text: string;
  readonly fixes: number;
}

/** Applies fixes until none is left. Returns the files whose text differs, by path. */
export function fixInBulk(
  workspace: Workspace,
  check: () => readonly Finding[],
  { mayBeUnsafe = () => false, mayEdit = () => true }: BulkOptions = {},
): ReadonlyMap<string, FixedFile> {
  const originals = new Map<string, string>();
  const fixed = new Map<string, FixedFile>();
  // One declaration may serve several stacks or loop turns, whose fixes would undo each other for ever.
  const firstTried = new Map<string, number>();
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
      if (!edits[0] || edits.length > 1) continue;
      const [path, edit] = edits[0];
      const collides = round.get(path)?.some((other) => other.start <= edit.end && edit.start <= other.end);
      if (collides || !mayEdit(path)) continue;
      const attempt = fix.safe ? undefined : situationOf(finding);
      if (attempt && (firstTried.get(attempt) ?? pass) < pass) continue;
      if (attempt) firstTried.set(attempt, pass);
      if (!round.get(path)?.push(edit)) round.set(path, [edit]);
      admitted.set(resource, fix.safe ? finding.rule : undefined);
    }
    if (round.size === 0) break;
    for (const [path, edits] of round) {
      const before = workspace.sources.lines(path).text;
      if (!originals.has(path)) originals.set(path, before);
      const text = applyEdits(before, edits);
      fixed.set(path, { text, fixes: (fixed.get(path)?.fixes ?? 0) + edits.length });
      workspace.sources.setBuffer(path, text);
    }
  }
  return new Map([...fixed].filter(([path, { text }]) => text !== originals.get(path)));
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
