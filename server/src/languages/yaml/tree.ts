import type { Range } from '../../model/span';

export const MAX_DEPTH = 200;

/** The syntax of one document, with the file's offsets. A node's range leaves out its anchor, tag and comments. */
export type Node = ScalarNode | AliasNode | MapNode | ListNode;

interface Marked extends Range {
  readonly anchor?: string;
  readonly tag?: string;
}

/** A value that is left out is a plain scalar with no text. */
export interface ScalarNode extends Marked {
  readonly kind: 'scalar';
  readonly text: string;
  readonly style: 'plain' | '"' | "'" | 'block';
}

export interface AliasNode extends Marked {
  readonly kind: 'alias';
  readonly name: string;
}

export interface MapNode extends Marked {
  readonly kind: 'map';
  readonly flow: boolean;
  readonly pairs: readonly NodePair[];
}

export interface ListNode extends Marked {
  readonly kind: 'list';
  readonly flow: boolean;
  readonly items: readonly Node[];
}

export interface NodePair {
  readonly key: Node;
  readonly value: Node;
}

/** A value and the way to it. */
export interface NodePath {
  readonly node: Node;
  readonly parent?: NodePath;
  /** Set in a map. */
  readonly key?: Node;
  /** Among the parent's pairs or items. */
  readonly index: number;
}

export function isEmpty(node: Node): boolean {
  return node.kind === 'scalar' && node.style === 'plain' && node.text === '';
}

export function isFlow(node: Node | undefined): boolean {
  return (node?.kind === 'map' || node?.kind === 'list') && node.flow;
}

export function isBlockCollection(node: Node): boolean {
  return (node.kind === 'map' || node.kind === 'list') && !node.flow;
}

export function textOf(node: Node | undefined): string | undefined {
  return node?.kind === 'scalar' ? node.text : undefined;
}

export function childrenOf(parent: NodePath): NodePath[] {
  const { node } = parent;
  if (node.kind === 'map') return node.pairs.map(({ key, value }, index) => ({ node: value, key, parent, index }));
  return node.kind === 'list' ? node.items.map((item, index) => ({ node: item, parent, index })) : [];
}

/** The node under a key, in any case: Pulumi accepts `Options` for `options`. An exact match comes first. */
export function childNamed(parent: NodePath, name: string, anyCase = false): NodePath | undefined {
  const children = childrenOf(parent);
  return (
    children.findLast(({ key }) => textOf(key) === name) ??
    (anyCase ? children.findLast(({ key }) => textOf(key)?.toLowerCase() === name.toLowerCase()) : undefined)
  );
}

/** From the root down to the innermost node whose key or value is at `offset`. */
export function pathsAt(root: Node, offset: number): NodePath[] {
  const nodePaths: NodePath[] = [];
  for (let nodePath: NodePath | undefined = { node: root, index: 0 }; nodePath;) {
    nodePaths.push(nodePath);
    nodePath = childrenOf(nodePath).find(({ key, node }) => (key ?? node).start <= offset && offset < node.end);
  }
  return nodePaths;
}

/** The node and all in it, keys included, in the order of the text. */
export function* nodesIn(node: Node): Generator<Node> {
  yield node;
  if (node.kind === 'list') for (const item of node.items) yield* nodesIn(item);
  if (node.kind !== 'map') return;
  for (const { key, value } of node.pairs) {
    yield* nodesIn(key);
    yield* nodesIn(value);
  }
}
