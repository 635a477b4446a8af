import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode, type YAMLMap } from 'yaml';
import { type Finding, problem } from '../../model/finding';
import type { Span } from '../../model/span';
import { type Entry, scalar, unknown, type Value } from '../../model/value';
import type { SourceFile } from '../reader';
import { resolvePlain, type ScalarRules } from './scalars';

export interface Document {
  /** Undefined if the document is empty. */
  readonly root?: Value;
  readonly problems: readonly Finding[];
}

/** YAML or JSON as plain Values, with aliases and merge keys resolved. `${...}` is still text. */
export function readDocuments(file: SourceFile, rules: ScalarRules): Document[] {
  return parseAllDocuments(file.text, { uniqueKeys: false, prettyErrors: false, schema: 'failsafe' }).map(
    (document) => {
      const [error] = document.errors;
      if (error)
        return {
          problems: [
            problem('input/syntax', { file: file.path, start: error.pos[0], end: error.pos[1] }, error.message),
          ],
        };
      const builder = new ValueBuilder(file.path, rules);
      return { root: builder.build(document.contents), problems: builder.problems };
    },
  );
}

class ValueBuilder {
  readonly problems: Finding[] = [];
  readonly #anchors = new Map<string, Value | undefined>();

  constructor(
    private readonly file: string,
    private readonly rules: ScalarRules,
  ) {}

  build(node: ParsedNode | null): Value | undefined {
    if (!node) return undefined;
    const span = this.#spanOf(node);
    if (isAlias(node)) return { ...(this.#anchors.get(node.source) ?? unknown(`*${node.source}`, span)), span };
    let value: Value | undefined;
    if (isMap(node)) value = this.#map(node, span);
    else if (isSeq(node))
      value = {
        kind: 'list',
        items: node.items.flatMap((item) => this.build(item as ParsedNode) ?? []),
        open: false,
        span,
        origin: span,
      };
    else {
      const resolved = node.type === 'PLAIN' ? resolvePlain(node.source, this.rules) : node.source;
      const written = typeof resolved === 'number' && String(resolved) !== node.source ? node.source : undefined;
      value = resolved === null ? undefined : { ...scalar(resolved, span), written };
    }
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #map(node: YAMLMap.Parsed, span: Span): Value {
    const entries = new Map<string, Entry>();
    for (const pair of node.items) {
      if (!isScalar(pair.key)) continue;
      const [name, key, value] = [pair.key.source, this.#spanOf(pair.key), this.build(pair.value)];
      if (entries.has(name))
        this.problems.push(problem('input/duplicate-key', key, `${name} is set twice. The last one wins.`, 'warning'));
      if (value) entries.set(name, { key, value });
    }
    return { kind: 'map', entries, open: false, span, origin: span };
  }

  #spanOf({ range }: ParsedNode): Span {
    return { file: this.file, start: range[0], end: range[1] };
  }
}
