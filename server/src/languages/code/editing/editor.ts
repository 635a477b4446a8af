import { applyEdits, type Range, type Span, type TextEdit } from '../../../model/span';
import type { Cursor, Editor, SourceEdit, Token } from '../../editor';
import type { SourceFile, Toolkit } from '../../reader';
import type { CodeLanguage } from '../language';
import { cursorAt } from './cursor';
import { type Source, Unwritable, usesPulumi } from './dialect';
import { Draft } from './draft';
import { applyEdit } from './edits';
import { mentionsOf } from './mentions';
import { holderOf, isStatement, lineage, nodesAt } from './nodes';
import { Parses } from './parses';

const TOKEN_TYPES = ['comment', 'string', 'template_string', 'raw_string_literal'];

/** The editor for a programming language. */
export class CodeEditor implements Editor {
  #parses?: Parses;

  constructor(
    private readonly toolkit: Toolkit,
    private readonly language: CodeLanguage,
  ) {}

  cursorAt(file: SourceFile, offset: number): Cursor | undefined {
    return unlessRefused(() => cursorAt(file, offset, this.language.editing, this.#parsesOf(file)));
  }

  edit(file: SourceFile, edit: SourceEdit): readonly TextEdit[] | undefined {
    const { text } = file;
    const parses = this.#parsesOf(file);
    return unlessRefused(() => {
      const draft = new Draft(parses, text);
      parses.discard();
      const original = parses.keep(text);
      applyEdit(draft, edit);
      if (!original.root.hasError && this.#inspect(original, draft, ({ root }) => root.hasError)) return undefined;
      if (edit.op !== 'retype') this.#prune(text, draft);
      this.#tidy(original, draft);
      const { dialect } = original;
      if (draft.edits.some((made) => usesPulumi(made.text)) && dialect.pulumiImport?.(original).length)
        draft.apply(dialect.pulumiImport(draft.source));
      return draft.edits;
    });
  }

  lineComment(): string {
    return this.language.editing.lineComment;
  }

  parses(file: SourceFile): boolean {
    return !this.#sourceOf(file).root.hasError;
  }

  tokensIn(file: SourceFile, range?: Range): Token[] {
    const { root } = this.#sourceOf(file);
    const around = range && lineage(root.descendantForIndex(range.start, range.end)).find(isStatement);
    // A comment above or after a statement is its sibling, and not a part of it.
    return (around?.parent ?? root).descendantsOfType(TOKEN_TYPES).map((node) => ({
      kind: node.type === 'comment' ? 'comment' : 'string',
      start: node.startIndex,
      end: node.startIndex + node.text.trimEnd().length,
    }));
  }

  valueOfKey(file: SourceFile, key: Span): Range | undefined {
    const source = this.#sourceOf(file);
    const [node] = nodesAt(source, key);
    const member = node && holderOf(node, source)?.member;
    const value = member?.key?.startIndex === key.start ? member.value : undefined;
    return value && { start: value.startIndex, end: value.endIndex };
  }

  mentionsOf(file: SourceFile, literal: Span, files: readonly SourceFile[]): Span[] | undefined {
    return mentionsOf(this.#sourceOf(file), literal, files);
  }

  /** Trees are kept for one file at a time. */
  #parsesOf({ path }: SourceFile): Parses {
    if (this.#parses?.path === path) return this.#parses;
    this.#parses?.delete();
    this.#parses = new Parses(this.toolkit, this.language, path);
    return this.#parses;
  }

  #sourceOf(file: SourceFile): Source {
    return this.#parsesOf(file).keep(file.text);
  }

  /**
   * Shows `work` the draft's changed statement, which starts at `offset`, or all of the draft if that doesn't parse by
   * itself. A statement costs the same however long the file is.
   */
  #inspect<T>(original: Source, draft: Draft, work: (source: Source, offset: number) => T): T {
    const { edits } = draft;
    const [start, end] = [edits[0]?.start ?? 0, edits.at(-1)?.end ?? 0];
    const statement = lineage(original.root.descendantForIndex(start, end)).find(
      (node) => isStatement(node) && node.startIndex < start && end < node.endIndex,
    );
    if (!statement) return work(draft.source, 0);
    const offset = statement.startIndex;
    const changed = applyEdits(statement.text, shifted(edits, -offset));
    return draft.parses.briefly(`${changed}\n`, (part) =>
      part.root.hasError ? work(draft.source, 0) : work(part, offset),
    );
  }

  /** A declaration that goes may have been the last to use another. */
  #prune(text: string, draft: Draft): void {
    const removed = (): string => draft.edits.map(({ start, end }) => text.slice(start, end)).join('\n');
    const next = (): TextEdit[] => this.language.editing.prune?.(removed(), () => draft.source) ?? [];
    for (let edits = next(); edits.length > 0; edits = next()) draft.apply(edits);
  }

  /** A value that grows to several lines changes how each group around it lines up. */
  #tidy(original: Source, draft: Draft): void {
    const { dialect } = original;
    if (!dialect.tidy) return;
    const edits = this.#inspect(original, draft, (source, offset) => {
      const around = draft.marks.flatMap((mark) => lineage(source.root.descendantForIndex(mark - offset)));
      const groups = [...new Map(around.map((node) => [node.id, node])).values()].flatMap(
        (node) => dialect.groupOf(node) ?? [],
      );
      return shifted(
        groups.flatMap((group) => (group.node.hasError ? [] : (dialect.tidy?.(group, source) ?? []))),
        offset,
      );
    });
    draft.apply(edits);
  }
}

function shifted(edits: readonly TextEdit[], by: number): TextEdit[] {
  return edits.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unwritable) return undefined;
    throw error;
  }
}
