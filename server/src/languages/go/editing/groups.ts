import type { Node } from 'web-tree-sitter';
import type { Group, GroupMember, ParsedSource } from '../../code/editing/editing-syntax';
import { field, partsOf } from '../../code/editing/nodes';

export function groupOf(node: Node): Group | undefined {
  if (node.type === 'argument_list') return { node, kind: 'arguments', members: partsOf(node).map(memberOf) };
  if (node.type !== 'literal_value') return undefined;
  const isList = /^\[|Array$/.test(typeOf(node));
  return { node, kind: isList ? 'list' : 'map', members: partsOf(node).map(memberOf) };
}

function memberOf(node: Node): GroupMember {
  if (node.type === 'variadic_argument') return { node, value: partsOf(node)[0], spread: true };
  if (node.type !== 'keyed_element') return { node, value: node };
  const [key, value] = partsOf(node);
  return { node, key: partsOf(key)[0], value };
}

/** The type of a composite literal's body, as written there or in the literal that it is an element of. */
export function typeOf(body: Node): string {
  const written = field(body.parent, 'type')?.text;
  if (written !== undefined) return written;
  let outer = body.parent;
  while (outer && outer.type !== 'literal_value') outer = outer.parent;
  return outer ? (elementOf(typeOf(outer))?.replace(/^\*/, '') ?? '') : '';
}

/** What a slice, array or map type holds. */
export function elementOf(type: string): string | undefined {
  return /^(?:map)?\[[^\]]*\](.+)$/s.exec(type)?.[1];
}

/** The name of the function of the `pulumi` package that the node calls. */
export function pulumiCallee(node: Node | null | undefined, source: ParsedSource): string | undefined {
  const path = node?.type === 'call_expression' ? source.resolve(field(node, 'function')) : undefined;
  return path?.length === 2 && path[0] === 'pulumi' ? path[1] : undefined;
}

/** What a call such as `pulumi.String(x)` or `pulumi.ToStringArray(x)` turns into an input. */
export function wrappedBy(node: Node | null | undefined, source: ParsedSource): Node | undefined {
  const wraps = /^(To)?(String|Int|Float64|Bool|ID)(Ptr|Array|Map)?$/.test(pulumiCallee(node, source) ?? '');
  return wraps ? partsOf(field(node, 'arguments'))[0] : undefined;
}
