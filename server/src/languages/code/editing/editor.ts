import { applyEdits, type TextEdit } from '../../../model/span';
import type { Cursor, Editor, SourceEdit } from '../../editor';
import type { SourceFile, Toolkit } from '../../reader';
import { cursorAt } from './cursor';
import { type Dialect, Unwritable, usesPulumi } from './dialect';
import { Draft } from './draft';
import { applyEdit } from './edits';
import { lineage } from './nodes';
import { Parses } from './parses';

/** The editor for a programming language. */
export class CodeEditor implements Editor {
  readonly #parses: Parses;

  constructor(
    toolkit: Toolkit,
    private readonly dialect: Dialect,
  ) {
    this.#parses = new Parses(toolkit, dialect);
  }

  cursorAt(file: SourceFile, offset: number): Cursor | undefined {
    return unlessRefused(() => cursorAt(file, offset, this.dialect, this.#parses));
  }

  edit({ text }: SourceFile, edit: SourceEdit): readonly TextEdit[] | undefined {
    return unlessRefused(() => {
      const draft = new Draft(this.#parses, text);
      this.#parses.discard();
      const wasBroken = this.#parses.keep(text).root.hasError;
      applyEdit(draft, edit);
      if (!wasBroken && this.#breaks(text, draft)) return undefined;
      this.#prune(text, draft);
      this.#tidy(draft);
      if (draft.edits.some((made) => usesPulumi(made.text)))
        draft.apply(this.dialect.pulumiImport?.(draft.source) ?? []);
      return draft.edits;
    });
  }

  lineComment(): string {
    return this.dialect.lineComment;
  }

  /** Parsing the changed statement alone usually settles it, and costs the same however long the file is. */
  #breaks(text: string, draft: Draft): boolean {
    const { edits } = draft;
    const [start, end] = [edits[0]?.start ?? 0, edits.at(-1)?.end ?? 0];
    const around = lineage(this.#parses.of(text).root.descendantForIndex(start, end));
    const statement = around.find(
      ({ type, startIndex, endIndex }) => /(statement|declaration)$/.test(type) && startIndex < start && end < endIndex,
    );
    if (statement) {
      const { startIndex } = statement;
      const within = edits.map((edit) => ({ ...edit, start: edit.start - startIndex, end: edit.end - startIndex }));
      if (this.#parses.isSound(applyEdits(statement.text, within))) return false;
    }
    return draft.source.root.hasError;
  }

  /** A declaration that goes may have been the last to use another. */
  #prune(text: string, draft: Draft): void {
    const removed = (): string => draft.edits.map(({ start, end }) => text.slice(start, end)).join('\n');
    const next = (): TextEdit[] => this.dialect.prune?.(removed(), draft.source) ?? [];
    for (let edits = next(); edits.length > 0; edits = next()) draft.apply(edits);
  }

  /** A value that grows to several lines changes how each group around it lines up. */
  #tidy(draft: Draft): void {
    const { dialect } = this;
    if (!dialect.tidy) return;
    const { source } = draft;
    const around = draft.marks.flatMap((mark) => lineage(source.root.descendantForIndex(mark)));
    const groups = [...new Map(around.map((node) => [node.id, node])).values()].flatMap(
      (node) => dialect.groupOf(node) ?? [],
    );
    draft.apply(groups.flatMap((group) => (group.node.hasError ? [] : (dialect.tidy?.(group, source) ?? []))));
  }
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unwritable) return undefined;
    throw error;
  }
}
