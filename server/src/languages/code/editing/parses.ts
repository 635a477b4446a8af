import type { Edit, Point, Tree } from 'web-tree-sitter';
import type { Toolkit } from '../../reader';
import type { Dialect, Source } from './dialect';
import { type Binding, resolveName } from './sdk';

/**
 * Keeps one tree, and frees it at the next parse. An editor's texts follow each other closely, so each is parsed as a
 * change to the last: trying a repair, or checking an edit, costs little even in a long file.
 */
export class Parses {
  #last?: { readonly tree: Tree; readonly source: Source };

  constructor(
    private readonly toolkit: Toolkit,
    private readonly dialect: Dialect,
  ) {}

  of(text: string): Source {
    const last = this.#last;
    if (last?.source.text === text) return last.source;
    this.#last = undefined;
    try {
      if (last) markChange(last.tree, last.source.text, text);
      const tree = this.toolkit.assets.parser(this.dialect.grammar).parse(text, last?.tree);
      if (!tree) throw new Error(`The ${this.dialect.grammar} parser gave no tree.`);
      this.#last = { tree, source: this.#sourceOf(text, tree) };
      return this.#last.source;
    } finally {
      last?.tree.delete();
    }
  }

  #sourceOf(text: string, { rootNode: root }: Tree): Source {
    const { dialect, toolkit } = this;
    let bindings: Binding[] | undefined;
    const imports = (): Binding[] => (bindings ??= dialect.importsOf(root));
    return {
      text,
      root,
      dialect,
      catalog: toolkit.catalog,
      imports,
      resolve: (name) => (name ? resolveName(imports(), typeof name === 'string' ? name : name.text) : undefined),
    };
  }
}

/** A tree reads only the fields of an Edit. Importing the class would load the parser at start-up. */
interface Editable {
  edit(change: Omit<Edit, 'editPoint' | 'editRange'>): void;
}

function markChange(tree: Editable, before: string, after: string): void {
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let [oldEnd, newEnd] = [before.length, after.length];
  while (Math.min(oldEnd, newEnd) > start && before.charCodeAt(oldEnd - 1) === after.charCodeAt(newEnd - 1)) {
    oldEnd--;
    newEnd--;
  }
  tree.edit({
    startIndex: start,
    oldEndIndex: oldEnd,
    newEndIndex: newEnd,
    startPosition: pointAt(before, start),
    oldEndPosition: pointAt(before, oldEnd),
    newEndPosition: pointAt(after, newEnd),
  });
}

function pointAt(text: string, offset: number): Point {
  let [row, start] = [0, 0];
  for (let feed = text.indexOf('\n'); feed >= 0 && feed < offset; feed = text.indexOf('\n', start)) {
    row++;
    start = feed + 1;
  }
  return { row, column: offset - start };
}
