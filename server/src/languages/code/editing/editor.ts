import type { TextEdit } from '../../../model/span';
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
      if (!wasBroken && draft.source.root.hasError) return undefined;
      this.#tidy(draft);
      if (draft.edits.some((made) => usesPulumi(made.text)))
        draft.apply(this.dialect.pulumiImport?.(draft.source) ?? []);
      return draft.edits;
    });
  }

  lineComment(): string {
    return this.dialect.lineComment;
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
