import type { Span } from '../../model/span';
import type { DocumentLayout } from './layout';
import { type Node, nodesIn, pathsAt, textOf } from './tree';

const NAMED_SECTIONS = /^(variables|config|configuration)$/i;

/** The aliases of each anchor around a literal, and each `${...}` of the variable or config key that it is in. */
export function mentionsOf({ root, section }: DocumentLayout, literal: Span): Span[] | undefined {
  const nodePaths = pathsAt(root, literal.start);
  const holders = nodePaths.filter(({ node }) => node.start <= literal.start && literal.end <= node.end);
  const anchors = new Set(holders.flatMap(({ node }) => node.anchor ?? []));
  const [, part, definition] = nodePaths;
  const isNamed = section.format === 'program' && NAMED_SECTIONS.test(textOf(part?.key) ?? '');
  const name = isNamed ? textOf(definition?.key)?.split(':').at(-1) : undefined;
  if (anchors.size === 0 && name === undefined) return undefined;

  const namesIn = (text: string): string[] =>
    Array.from(text.matchAll(/\$\{(?:[\w-]+:)?([^.[}]+)/g), ([, first = '']) => first);
  const mentions = (node: Node): boolean =>
    node.kind === 'alias' ? anchors.has(node.name) : name !== undefined && namesIn(textOf(node) ?? '').includes(name);
  const nodes = [...nodesIn(root)];
  // What a merge key brings in is known by that key, and not by the alias.
  const mergeKeys = new Map(
    nodes
      .flatMap((node) => (node.kind === 'map' ? node.pairs.filter(({ key }) => textOf(key) === '<<') : []))
      .flatMap(({ key, value }) => (value.kind === 'list' ? value.items : [value]).map((item) => [item, key] as const)),
  );
  return nodes
    .filter(mentions)
    .map((node) => mergeKeys.get(node) ?? node)
    .map(({ start, end }) => ({ file: literal.file, start, end }));
}
