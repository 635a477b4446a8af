import type { Node } from 'web-tree-sitter';
import { schemaKey } from '../../../catalog/arguments';
import { propertyOf, type Shape } from '../../../catalog/shape';
import type { Span, TextEdit } from '../../../model/span';
import type { Spelling } from '../../../model/spelling';
import type { Scalar } from '../../../model/value';
import type { Group, GroupMember, ParsedSource } from './editing-syntax';

/** The node and each one above it. */
export function lineage(node: Node | null | undefined): Node[] {
  const nodes: Node[] = [];
  for (let next = node; next; next = next.parent) nodes.push(next);
  return nodes;
}

/** The named children, without comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra || child.isError) ?? [];
}

export function isComment(node: Node | null | undefined): boolean {
  return node?.type.endsWith('comment') ?? false;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The nodes that start where the span does, best fit first. Earlier edits may have moved its end. */
export function nodesAt({ root }: ParsedSource, { start, end }: Pick<Span, 'start' | 'end'>): Node[] {
  const nodes: Node[] = [];
  for (let node = root.namedDescendantForIndex(start, start + 1); node?.startIndex === start; node = node.parent) {
    nodes.push(node);
  }
  return nodes.sort((a, b) => Math.abs(a.endIndex - end) - Math.abs(b.endIndex - end));
}

/** The expression inside any casts and wrappers. */
export function unwrapped(node: Node, source: ParsedSource): Node {
  const [only, ...others] = source.syntax.operandsOf(node, source);
  return only && others.length === 0 ? unwrapped(only, source) : node;
}

export function groupIn(node: Node | undefined, source: ParsedSource): Group | undefined {
  return node && source.syntax.groupOf(unwrapped(node, source));
}

/** The nearest group around the node, and its member that holds the node. */
export function holderOf(node: Node, { syntax }: ParsedSource): { group: Group; member: GroupMember } | undefined {
  for (let child = node, parent = node.parent; parent; child = parent, parent = parent.parent) {
    const group = syntax.groupOf(parent);
    const { id } = child;
    const member = group?.members.find((candidate) => candidate.node.id === id);
    if (group && member) return { group, member };
  }
  return undefined;
}

export function isStatement({ type }: Node, { nodeTypes }: ParsedSource): boolean {
  return nodeTypes.statements.test(type);
}

export function statementOf(node: Node, source: ParsedSource): Node {
  return lineage(node).find((around) => isStatement(around, source)) ?? node;
}

/** The value of a literal that needs no decoding. The languages write those alike. */
export function scalarOf({ type, text }: Node): Scalar | undefined {
  if (/^(true|false)$/i.test(text) && !type.endsWith('identifier')) return /^t/i.test(text);
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return Number(text);
  return /^(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`)$/.test(text) ? text.slice(1, -1) : undefined;
}

/** The key as written, without quotes. */
export function keyOf({ key }: GroupMember): string | undefined {
  if (!key) return undefined;
  return key.type.endsWith('identifier') ? key.text : scalarOf(key)?.toString();
}

/** The schema's name for a key. Python's constructors take `resource_name_`, as `resource_name` is the logical name. */
export function fieldName(written: string, parent: Shape | undefined, spelling: Spelling): string {
  const isEscaped = written === 'resource_name_' && propertyOf(parent, 'resourceName');
  return isEscaped ? 'resourceName' : schemaKey(written, parent, spelling);
}

export function memberNamed(group: Group | undefined, key: string): GroupMember | undefined {
  return group?.members.findLast((member) => keyOf(member) === key);
}

/** The quote of the nearest string: in the node, else in what surrounds it. */
export function quoteNear(node: Node): string {
  for (const around of lineage(node)) {
    const quote = /(?<![\w"'])(["'])(?!\1\1)[^"'\n]{0,200}\1/.exec(around.text)?.[1];
    if (quote) return quote;
  }
  return '"';
}

export function replacing({ startIndex, endIndex }: Node, text: string): TextEdit {
  return { start: startIndex, end: endIndex, text };
}

export function inserting(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

export function deleting(start: number, end: number): TextEdit {
  return { start, end, text: '' };
}

export function surrounding({ startIndex, endIndex }: Node, before: string, after: string): TextEdit[] {
  return [inserting(startIndex, before), inserting(endIndex, after)];
}
