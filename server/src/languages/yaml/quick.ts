import { DEEPEST, type Node, type Pair, type ScalarNode } from './tree';

const MOST_NODES = 1_000_000;

const BLANK_LINES = /(?: *(?:#.*)?\r?\n)* *(?:#.*$)?/y;
const LINE_END = /(?: +#.*| *)(?:\r?\n|$)/y;
const DASH = /-(?=[ \r\n]|$)/y;
const COLON = /:(?=[ \r\n]|$)/y;
const SPACES = / */y;
const FLOW_SPACE = /[ \t\r\n]*/y;
const ANCHOR = /&[\w-]+(?=[ \r\n])/y;
const ALIAS = /\*[\w-]+(?=[ \r\n,\]}]|$)/y;
const QUOTED = /"[^"\\\r\n]*(?:\\["\\/nrt][^"\\\r\n]*)*"|'[^'\r\n]*'/y;
const PLAIN_START = /[^\s!"#%&'*,:>?@[\]`{|}-]|-[\w.]/y;
const PLAIN_END = /:(?:\s|$)|\s#|[\r\n\t]|$/g;
const FLOW_PLAIN_END = /:(?:[\s,[\]{}]|$)|\s#|[\r\n\t,[\]{}]|$/g;
/** A lone carriage return, a byte order mark, and what regular expressions take for a line break or a space. */
const UNUSUAL = /\r(?!\n)|[^\S \t\r\n]|^(---|\.\.\.)/m;

class NotSimple extends Error {}
const NOT_SIMPLE = new NotSimple();

/**
 * Parses the YAML that nearly all files are written in, and JSON, many times faster than the `yaml` package and in a
 * fraction of its memory. Gives undefined for anything else, such as a block scalar, a tag or any mistake.
 */
export function parseQuickly(text: string, offset: number): { readonly root?: Node } | undefined {
  try {
    return UNUSUAL.test(text) ? undefined : { root: new QuickParser(text, offset).document() };
  } catch (error) {
    // A very long run of comments or escapes overflows the stack of a regular expression.
    if (error === NOT_SIMPLE || error instanceof RangeError) return undefined;
    throw error;
  }
}

class QuickParser {
  #at = 0;
  /** Of the first token on the current line, or of what follows a dash. At the end of the text it is -1. */
  #column = 0;
  #nodes = 0;

  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  document(): Node | undefined {
    this.#toNextLine();
    const root = this.#column < 0 ? undefined : this.#block(-1, 1);
    if (this.#column >= 0) throw NOT_SIMPLE;
    return root;
  }

  /** A node that starts a line or follows a dash. Like all below, it leaves the parser at the next line's first token. */
  #block(parent: number, depth: number, anchor?: string): Node {
    if (depth >= DEEPEST) throw NOT_SIMPLE;
    const start = this.#at;
    if (this.#sees(DASH)) return this.#list(depth, anchor);
    const first = this.#inline(parent, depth, false, anchor);
    if (this.#sees(COLON)) {
      this.#at = start;
      return this.#map(depth, anchor);
    }
    this.#endLine();
    return first;
  }

  #map(depth: number, anchor?: string): Node {
    const column = this.#column;
    const start = this.offset + this.#at;
    const pairs: Pair[] = [];
    while (this.#column === column) {
      const key = this.#scalar(false);
      if (!this.#take(COLON) || key.end - key.start > 1000) throw NOT_SIMPLE;
      pairs.push({ key, value: this.#entryValue(column, depth + 1, true) });
    }
    if (this.#column > column) throw NOT_SIMPLE;
    return { kind: 'map', flow: false, pairs, start, end: pairs.at(-1)?.value.end ?? start, anchor };
  }

  #list(depth: number, anchor?: string): Node {
    const column = this.#column;
    const start = this.offset + this.#at;
    const items: Node[] = [];
    while (this.#column === column && this.#take(DASH)) items.push(this.#entryValue(column, depth + 1, false));
    if (this.#column > column) throw NOT_SIMPLE;
    return { kind: 'list', flow: false, items, start, end: items.at(-1)?.end ?? start, anchor };
  }

  /** What follows a key's colon or an item's dash. */
  #entryValue(column: number, depth: number, isInMap: boolean): Node {
    const from = this.#at;
    const anchor = this.#anchor();
    const start = this.#at;
    if (/^[#\r\n]?$/.test(this.text.charAt(start))) {
      this.#toNextLine();
      const isBelow = this.#column > column || (isInMap && this.#column === column && this.#sees(DASH));
      return isBelow ? this.#block(column, depth, anchor) : this.#leaf('', 'plain', start, start, anchor);
    }
    if (!isInMap && anchor === undefined) {
      this.#column = column + 1 + start - from;
      return this.#block(column, depth);
    }
    const value = this.#inline(column, depth, false, anchor);
    this.#endLine();
    return value;
  }

  #anchor(): string | undefined {
    this.#take(SPACES);
    const start = this.#at;
    if (this.text[start] !== '&' || !this.#take(ANCHOR)) return undefined;
    const anchor = this.text.slice(start + 1, this.#at);
    this.#take(SPACES);
    return anchor;
  }

  #inline(parent: number, depth: number, inFlow: boolean, anchor?: string): Node {
    const start = this.#at;
    const first = this.text[start];
    if (first === '[' || first === '{') return this.#flow(parent, depth, anchor);
    if (first !== '*' || anchor !== undefined || !this.#take(ALIAS)) return this.#scalar(inFlow, anchor);
    const name = this.text.slice(start + 1, this.#at);
    this.#count();
    return { kind: 'alias', name, start: this.offset + start, end: this.offset + this.#at };
  }

  #flow(parent: number, depth: number, anchor?: string): Node {
    if (depth >= DEEPEST) throw NOT_SIMPLE;
    this.#count();
    const start = this.offset + this.#at;
    const closer = this.text[this.#at++] === '{' ? '}' : ']';
    const pairs: Pair[] = [];
    const items: Node[] = [];
    while (this.#nextInFlow(parent) !== closer) {
      const key = closer === '}' ? this.#scalar(true) : undefined;
      if (key && (this.text[this.#at++] !== ':' || !this.#nextInFlow(parent))) throw NOT_SIMPLE;
      const value = this.#inline(parent, depth + 1, true);
      if (key) pairs.push({ key, value });
      else items.push(value);
      const next = this.#nextInFlow(parent);
      if (next === ',') this.#at++;
      else if (next !== closer) throw NOT_SIMPLE;
    }
    const end = this.offset + ++this.#at;
    return closer === '}'
      ? { kind: 'map', flow: true, pairs, start, end, anchor }
      : { kind: 'list', flow: true, items, start, end, anchor };
  }

  /** Only a collection that is the whole document may run over several lines. */
  #nextInFlow(parent: number): string | undefined {
    this.#take(parent < 0 ? FLOW_SPACE : SPACES);
    return this.text[this.#at];
  }

  #scalar(inFlow: boolean, anchor?: string): ScalarNode {
    const { text } = this;
    const start = this.#at;
    const quote = text[start];
    if ((quote === '"' || quote === "'") && this.#take(QUOTED)) {
      const inner = text.slice(start + 1, this.#at - 1);
      const hasEscapes = quote === '"' && inner.includes('\\');
      if (hasEscapes && /\p{Cc}/u.test(inner)) throw NOT_SIMPLE;
      return this.#leaf(hasEscapes ? (JSON.parse(`"${inner}"`) as string) : inner, quote, start, this.#at, anchor);
    }
    if (!this.#sees(PLAIN_START)) throw NOT_SIMPLE;
    const end = inFlow ? FLOW_PLAIN_END : PLAIN_END;
    end.lastIndex = start;
    const source = text.slice(start, end.exec(text)?.index).trimEnd();
    this.#at += source.length;
    return this.#leaf(source, 'plain', start, this.#at, anchor);
  }

  #leaf(text: string, style: ScalarNode['style'], start: number, end: number, anchor?: string): ScalarNode {
    this.#count();
    return { kind: 'scalar', text, style, start: this.offset + start, end: this.offset + end, anchor };
  }

  #count(): void {
    if (++this.#nodes > MOST_NODES) throw NOT_SIMPLE;
  }

  #endLine(): void {
    if (!this.#take(LINE_END)) throw NOT_SIMPLE;
    this.#toNextLine();
  }

  #toNextLine(): void {
    this.#take(BLANK_LINES);
    this.#column = this.#at < this.text.length ? this.#at - this.text.lastIndexOf('\n', this.#at) - 1 : -1;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.text);
  }

  #take(pattern: RegExp): boolean {
    const isThere = this.#sees(pattern);
    if (isThere) this.#at = pattern.lastIndex;
    return isThere;
  }
}
