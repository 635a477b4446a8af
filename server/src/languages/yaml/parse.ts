import { isAlias, isMap, isPair, isSeq, type Pair as YamlPair, parseDocument, type ParsedNode } from 'yaml';
import type { Section } from './sections';
import { HOLE, type Range } from './template';
import { isEmpty, type Node, type Pair, type ScalarNode } from './tree';

export const DEEPEST = 200;

export interface ParseError extends Range {
  /** One of the `yaml` package's codes, or `TOO_DEEP`. */
  readonly code: string;
  /** It may quote the text, so it is never shown. */
  readonly detail: string;
}

export interface Parsed {
  /** Undefined if the document is empty, or nothing could be made of it. */
  readonly root?: Node;
  readonly errors: readonly ParseError[];
}

class TooDeep extends Error {}

/** What Flux, envsubst, kro or Kustomize fill in before a manifest is applied. */
const PLACEHOLDER = /\$\{[^}\n]{0,300}\}|\$\([A-Za-z_][\w.]{0,99}\)|\$[A-Z_][A-Z\d_]{1,99}\b/g;
const STYLES = {
  PLAIN: 'plain',
  QUOTE_DOUBLE: '"',
  QUOTE_SINGLE: "'",
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
} as const;

export function parse({ text: written, start, format }: Pick<Section, 'text' | 'start' | 'format'>): Parsed {
  const text = format === 'manifest' ? written.replace(PLACEHOLDER, ({ length }) => HOLE.repeat(length)) : written;
  try {
    // Checking keys and pretty errors both take quadratic time.
    const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, schema: 'failsafe' });
    const errors = document.errors.map(({ code, message, pos }) => ({
      code,
      detail: message,
      start: start + pos[0],
      end: start + pos[1],
    }));
    if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) throw new TooDeep();
    const root = new Converter(text, start).node(document.contents, start, 1);
    return { root: isEmpty(root) ? undefined : root, errors };
  } catch (error) {
    if (!(error instanceof TooDeep || error instanceof RangeError)) throw error;
    const first = start + Math.max(0, text.search(/\S/));
    return { errors: [{ code: 'TOO_DEEP', detail: '', start: first, end: first + 1 }] };
  }
}

class Converter {
  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  node(node: ParsedNode | null, fallback: number, depth: number): Node {
    if (!node) return { kind: 'scalar', text: '', style: 'plain', start: fallback, end: fallback };
    const [start, end] = [this.offset + node.range[0], this.offset + node.range[1]];
    if (isAlias(node)) return { kind: 'alias', name: node.source, start, end };
    const { anchor, tag } = node;
    if (!isMap(node) && !isSeq(node)) {
      const style: ScalarNode['style'] = STYLES[node.type ?? 'PLAIN'];
      const trimmed = style === 'block' ? start + this.text.slice(node.range[0], node.range[1]).trimEnd().length : end;
      return { kind: 'scalar', text: node.source, style, start, end: trimmed, anchor, tag };
    }
    if (depth > DEEPEST) throw new TooDeep();
    const flow = node.flow === true;
    if (isMap(node)) {
      const pairs = node.items.map((pair) => this.#pair(pair, start, depth));
      const range = flow
        ? { start, end }
        : { start: pairs[0]?.key.start ?? start, end: pairs.at(-1)?.value.end ?? end };
      return { kind: 'map', flow, pairs, ...range, anchor, tag };
    }
    const items = node.items.map((item: ParsedNode | ParsedPair): Node => {
      if (!isPair(item)) return this.node(item, start, depth + 1);
      const pair = this.#pair(item, start, depth + 1);
      return { kind: 'map', flow, pairs: [pair], start: pair.key.start, end: pair.value.end };
    });
    return { kind: 'list', flow, items, start, end: flow ? end : (items.at(-1)?.end ?? end), anchor, tag };
  }

  #pair(pair: ParsedPair, fallback: number, depth: number): Pair {
    const key = this.node(pair.key, fallback, depth + 1);
    return { key, value: this.node(pair.value, key.end, depth + 1) };
  }
}

type ParsedPair = YamlPair<ParsedNode, ParsedNode | null>;
