import { posix } from 'node:path';
import { changeEffectAt } from '../../catalog/shape';
import { findCheckedType } from '../../catalog/types';
import type { SourceEdit } from '../../languages/editor';
import type { Edit, Finding, Fix } from '../../model/finding';
import { isPoolFile, isProjectFile, isStackFile } from '../../model/inputs';
import type { Resource } from '../../model/resource';
import { applyEdits, difference, encloses, type Span, spanKey, type TextEdit } from '../../model/span';
import { analysesOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';
import { mergeInsertions, planEdits, type Step } from './plan';

/** A fix that can be written in the file at hand. */
export interface OfferedFix {
  readonly title: string;
  readonly safe: boolean;
  /** It edits a shared constant or a stack file, so it is never applied in bulk. */
  readonly shared: boolean;
  /** It only takes settings away. */
  readonly removes: boolean;
  /** By file. Empty if the edits turn out to get in each other's way. */
  edits(): ReadonlyMap<string, TextEdit>;
}

export function offeredFixes(workspace: Workspace, finding: Finding): OfferedFix[] {
  return finding.fixes.flatMap((fix) => offerRetyping(fix) ?? offer(workspace, fix) ?? []);
}

function offerRetyping({ title, safe = false, retype }: Fix): OfferedFix | undefined {
  if (!retype) return undefined;
  const { file, start, end } = retype.span;
  return {
    title,
    safe,
    shared: false,
    removes: false,
    edits: () => new Map([[file, { start, end, text: retype.text }]]),
  };
}

function offer(workspace: Workspace, fix: Fix): OfferedFix | undefined {
  const canWrite = ({ edit }: Step): boolean =>
    write(workspace, edit, workspace.sources.lines(edit.at.file).text) !== undefined;
  const chosen = planEdits(workspace, fix.edits).map((ways) => ways.find(canWrite));
  const resource = fix.edits[0]?.at.resource;
  if (!resource || !chosen.every((step) => step !== undefined)) return undefined;
  const steps = mergeInsertions(chosen);
  // `minVcpu: n, maxVcpu: n`: one constant can't take two values.
  const distinct = new Map(steps.map((step) => [JSON.stringify({ ...step.edit, shape: 0, parent: 0 }), step.edit]));
  const replaced = [...distinct.values()].filter(({ op }) => op !== 'insert').map(({ at }) => spanKey(at));
  if (new Set(replaced).size < replaced.length) return undefined;

  const sharing = steps.filter((step) => step.indirect || isOutside(workspace, resource, step.edit.at));
  const notes = [...new Set([...sharing.map(({ edit }) => sharingNote(edit.at)), ...replacementNotes(workspace, fix)])];
  return {
    title: notes.length > 0 ? `${fix.title} (${notes.join('; ')})` : fix.title,
    safe: fix.safe === true && notes.length === 0,
    shared: sharing.length > 0,
    removes: fix.edits.every(({ op }) => op === 'remove'),
    edits: () => applyInTurn(workspace, [...distinct.values()]),
  };
}

function write(workspace: Workspace, edit: SourceEdit, text: string): readonly TextEdit[] | undefined {
  return workspace.editorFor(edit.at.file)?.edit({ path: edit.at.file, text }, edit);
}

/** Whether the place belongs to more than this resource. */
function isOutside(workspace: Workspace, resource: Resource, place: Span): boolean {
  if (encloses(resource.span, place)) return false;
  if (place.file !== resource.span.file && !isPoolFile(place.file)) return true;
  const users = analysesOf(workspace, resource.span.file).flatMap(({ runs }) => runs.flatMap((run) => run.resources));
  return users.some(
    (other) =>
      spanKey(other.span) !== spanKey(resource.span) &&
      !isPoolFile(other.span.file) &&
      encloses(other.args.origin, place),
  );
}

function sharingNote({ file }: Span): string {
  return isStackFile(file) || (isProjectFile(file) && !file.endsWith('/Pulumi.yaml'))
    ? `edits ${posix.basename(file)}`
    : 'edits a shared constant';
}

function replacementNotes(workspace: Workspace, fix: Fix): string[] {
  const effectOf = ({ op, at }: Edit): string | undefined => {
    const type = findCheckedType(at.resource.type);
    const keepsValue = op === 'wrap' || op === 'unwrap' || op === 'ignore-changes' || op === 'rename';
    return type && at.root === 'args' && !keepsValue
      ? changeEffectAt(workspace.catalog.schema(type).args, at.path)
      : undefined;
  };
  // A safe fix restates what the author meant, so the cloud sees no change that they didn't ask for.
  const effects = fix.safe || /replace/i.test(fix.title) ? [] : fix.edits.map(effectOf);
  if (effects.includes('replaces-cluster')) return ['replaces a deployed cluster'];
  return effects.includes('replaces-pool') || effects.includes('rotates') ? ['replaces a deployed pool'] : [];
}

/** Each edit is written on the result of the last, so that neighbours agree about commas and indentation. */
function applyInTurn(workspace: Workspace, edits: readonly SourceEdit[]): Map<string, TextEdit> {
  const result = new Map<string, TextEdit>();
  for (const file of new Set(edits.map(({ at }) => at.file))) {
    const original = workspace.sources.lines(file).text;
    let text = original;
    // How much is untouched at each end. Comparing all of a large file for each of its fixes would be quadratic.
    let [head, tail] = [original.length, original.length];
    // Insertions go first, while their map still has its other entries; the rest go from the bottom up.
    const rank = ({ op, at }: SourceEdit): number => (op === 'insert' ? -Infinity : -at.start);
    let pending = edits.filter(({ at }) => at.file === file).sort((a, b) => rank(a) - rank(b) || 0);
    for (let [edit] = pending; edit; [edit] = pending) {
      const written = write(workspace, edit, text);
      if (!written) return new Map();
      for (const { start, end } of written) [head, tail] = [Math.min(head, start), Math.min(tail, text.length - end)];
      text = applyEdits(text, written);
      pending = pending.slice(1).map((next) => ({ ...next, at: shifted(next.at, written, next.op === 'insert') }));
    }
    const middle = (whole: string): string => whole.slice(head, Math.max(head, whole.length - tail));
    const change = difference(middle(original), middle(text));
    result.set(file, { ...change, start: head + change.start, end: head + change.end });
  }
  return result;
}

/** Where a span is after `edits`. A container grows with what is added at its end; anything else does not. */
function shifted(span: Span, edits: readonly TextEdit[], isContainer: boolean): Span {
  const growth = (before: (edit: TextEdit) => boolean): number =>
    edits.filter(before).reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  return {
    file: span.file,
    start: span.start + growth(({ end }) => end <= span.start),
    end: span.end + growth(({ start }) => start < span.end || (isContainer && start === span.end)),
  };
}
