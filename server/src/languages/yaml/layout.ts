import type { Range, TextEdit } from '../../model/span';
import { indentAt, lineBreakOf, lineStart } from '../../model/text';
import type { Token } from '../editor';
import type { SourceFile } from '../reader';
import { tokensOf } from './parse';
import { DEFAULT_STYLE, type YamlStyle } from './print';
import { isJsonFile, type Section } from './sections';
import { childrenOf, isBlockCollection, isFlow, type Node, type NodePath, nodesIn, textOf } from './tree';

const TRIVIA = /(?:\s|#.*)*/y;
const PROPERTIES = /(?:[ \t]+[&!][^\s,\]}]*)*/y;

/** One parsed document, and what an edit must know about its layout. */
export class DocumentLayout {
  readonly text: string;
  readonly lineBreak: string;
  #style?: YamlStyle;
  #tokens?: readonly Token[];

  constructor(
    private readonly file: SourceFile,
    readonly section: Section,
    readonly root: Node,
  ) {
    this.text = file.text;
    this.lineBreak = lineBreakOf(file.text);
  }

  /** The style for new text at a node. */
  styleAt(nodePath: NodePath): YamlStyle {
    this.#style ??= this.#detectStyle();
    let top = nodePath;
    while (top.parent?.parent) top = top.parent;
    const { format } = this.section;
    const interpolates = format === 'pool' || (format === 'program' && !/^config/i.test(textOf(top.key) ?? ''));
    const map = [nodePath.node, nodePath.parent?.node].find((node) => node?.kind === 'map' && node.pairs.length > 0);
    const key = map?.kind === 'map' && map.flow ? map.pairs[0]?.key : undefined;
    const looksLikeJson = key?.kind === 'scalar' && key.style === '"';
    return { ...this.#style, interpolates, json: isJsonFile(this.file.path) || looksLikeJson };
  }

  column(offset: number): number {
    return offset - lineStart(this.text, offset);
  }

  startsLine(offset: number): boolean {
    return indentAt(this.text, offset).length === this.column(offset);
  }

  spansLines({ start, end }: Range): boolean {
    return this.text.slice(start, end).includes('\n');
  }

  /** Joins lines, of which the first goes where the text already is at `indent`. */
  join(lines: readonly string[], indent: string | number): string {
    return lines.join(this.lineBreak + (typeof indent === 'number' ? ' '.repeat(indent) : indent));
  }

  /** The next offset that holds neither space, nor a comment, nor a template's action. */
  skipTrivia(offset: number): number {
    return this.#skip(TRIVIA, offset);
  }

  /** Where an entry or item starts: at its key, or at its dash. */
  startOf({ key, node, parent, index }: NodePath): number {
    if (parent?.node.kind !== 'list' && parent?.node.kind !== 'map') return node.start;
    const holder = parent.node;
    if (holder.kind === 'map' && !key?.anchor && !key?.tag && key) return key.start;
    const previous = holder.kind === 'map' ? holder.pairs[index - 1]?.value : holder.items[index - 1];
    if (!holder.flow) return previous ? this.skipTrivia(previous.end) : holder.start;
    return this.skipTrivia((previous ? this.skipTrivia(previous.end) : holder.start) + 1);
  }

  /** The end of what leads up to a value: its colon or dash, and any anchor or tag. Undefined if there is no colon. */
  leadOf(nodePath: NodePath): number | undefined {
    const indicator = nodePath.key ? this.skipTrivia(nodePath.key.end) : this.startOf(nodePath);
    return this.text[indicator] === (nodePath.key ? ':' : '-') ? this.#skip(PROPERTIES, indicator + 1) : undefined;
  }

  commentsIn(range: Range): string[] {
    if (!this.text.slice(range.start, range.end).includes('#')) return [];
    this.#tokens ??= tokensOf(this.section);
    return this.#tokens
      .filter(({ kind, start }) => kind === 'comment' && range.start <= start && start < range.end)
      .map(({ start, end }) => this.text.slice(start, end));
  }

  /** Whether deleting a stretch would orphan an alias, or cut into a template's structure. */
  isNeeded(range: Range): boolean {
    if (this.section.template?.shapes(range)) return true;
    if (!this.text.slice(range.start, range.end).includes('&')) return false;
    const nodes = [...nodesIn(this.root)];
    const isInside = ({ start, end }: Node): boolean => start > range.start && end <= range.end;
    const anchors = new Set(nodes.filter(isInside).map(({ anchor }) => anchor));
    return nodes.some((node) => node.kind === 'alias' && node.start >= range.end && anchors.has(node.name));
  }

  /** Indents or outdents each line of a stretch but the first. */
  shiftLines({ start, end }: Range, by: number): TextEdit[] {
    return [...this.text.slice(start, end).matchAll(/\n( *)(?=\S)/g)].map(({ index, 1: indent = '' }) => ({
      start: start + index + 1,
      end: start + index + 1 + Math.min(indent.length, Math.max(0, -by)),
      text: ' '.repeat(Math.max(0, by)),
    }));
  }

  #skip(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset - this.section.start;
    return offset + (pattern.exec(this.section.text)?.[0].length ?? 0);
  }

  #detectStyle(): YamlStyle {
    let step: string | undefined;
    let indentsLists: boolean | undefined;
    let doubles = 0;
    for (const node of nodesIn(this.root)) {
      if (node.kind === 'scalar') doubles += Number(node.style === '"') - Number(node.style === "'");
      if (node.kind !== 'map' || (step !== undefined && indentsLists !== undefined)) continue;
      for (const { key, node: value } of childrenOf({ node, index: 0 })) {
        if (!key) continue;
        if (isFlow(node)) {
          if (step === undefined && this.spansLines({ start: node.start, end: key.start }))
            step = indentAt(this.text, key.start).slice(indentAt(this.text, node.start).length) || undefined;
          break;
        }
        if (!isBlockCollection(value)) continue;
        const deeper = this.column(value.start) - this.column(key.start);
        if (value.kind === 'list') indentsLists ??= deeper > 0;
        else if (deeper > 0) step ??= ' '.repeat(deeper);
      }
    }
    return { step: step ?? DEFAULT_STYLE.step, indentsLists: indentsLists ?? true, quote: doubles < 0 ? "'" : '"' };
  }
}
