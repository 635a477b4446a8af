import { writeMove } from '../../languages/move';
import { applyEdits, difference, rangeAfter, type TextEdit } from '../../model/span';
import type { Workspace } from '../workspace/workspace';
import type { Step } from './plan';

type Writable = Step['edit'];

/** Undefined if the language's editor can't write the edit there. */
export function write(workspace: Workspace, edit: Writable, text?: string): readonly TextEdit[] | undefined {
  const path = edit.at.file;
  const file = { path, text: text ?? workspace.sources.lines(path).text };
  const editor = workspace.editorFor(path);
  return editor && (edit.op === 'move' ? writeMove(editor, file, edit) : editor.edit(file, edit));
}

/**
 * The edits as one change to each file, or none if they get in each other's way. Each is written on the result of the
 * last, so that neighbours agree about commas and indentation.
 */
export function writeAll(workspace: Workspace, edits: readonly Writable[]): Map<string, TextEdit> {
  const result = new Map<string, TextEdit>();
  for (const file of new Set(edits.map(({ at }) => at.file))) {
    const original = workspace.sources.lines(file).text;
    let text = original;
    // How much is untouched at each end. Comparing all of a large file for each of its fixes would be quadratic.
    let head = original.length;
    let tail = original.length;
    // Insertions go first, while their map still has its other entries; the rest go from the bottom up.
    const rank = ({ op, at }: Writable): number => (op === 'insert' ? -Infinity : -at.start);
    let pending = edits.filter(({ at }) => at.file === file).sort((a, b) => rank(a) - rank(b) || 0);
    for (let [edit] = pending; edit; [edit] = pending) {
      const written = write(workspace, edit, text);
      if (!written) return new Map();
      for (const { start, end } of written) {
        head = Math.min(head, start);
        tail = Math.min(tail, text.length - end);
      }
      text = applyEdits(text, written);
      pending = pending.slice(1).map((next) => ({ ...next, at: rangeAfter(next.at, written, next.op === 'insert') }));
    }
    const middle = (whole: string): string => whole.slice(head, Math.max(head, whole.length - tail));
    const change = difference(middle(original), middle(text));
    result.set(file, { ...change, start: head + change.start, end: head + change.end });
  }
  return result;
}
