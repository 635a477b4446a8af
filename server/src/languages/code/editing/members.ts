// Adds and removes the members of a map, a list or a call in the style that the file has: on one line or many, with or
// without a comma at the end. A comment in removed text is kept, and moves to the line above.

import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { indentAt, lineBreakOf, lineEnd, lineStart, startsLine } from '../../../model/text';
import { type Code, type CodeItem, type Layout, print, printFlat } from './code';
import { type Group, type GroupMember, type ParsedSource, refuse } from './editing-syntax';
import { deleting, holderOf, inserting, isComment, lineage, replacing, scalarOf, unwrapped } from './nodes';

export function isOnOneLine(node: Node): boolean {
  return node.startPosition.row === node.endPosition.row;
}

export function commaAfter({ node }: GroupMember): Node | undefined {
  let next = node.nextSibling;
  while (next && isComment(next)) next = next.nextSibling;
  return next?.type === ',' ? next : undefined;
}

/** Where the member ends, with its comma. */
export function endOf(member: GroupMember): number {
  return (commaAfter(member) ?? member.node).endIndex;
}

/** The habits of the nearest group that has its members and its closing bracket on lines of their own. */
export function layoutAt(node: Node, { text, syntax }: ParsedSource): Layout {
  const defaults = { ...syntax.layout, lineBreak: lineBreakOf(text), trailingComma: true };
  for (const around of lineage(node)) {
    const last = syntax.groupOf(around)?.members.at(-1);
    if (!last || !startsLine(text, last.node.startIndex) || !startsLine(text, around.endIndex - 1)) continue;
    const unit = indentAt(text, last.node.startIndex).slice(indentAt(text, around.endIndex - 1).length);
    if (unit) return { ...defaults, unit, trailingComma: commaAfter(last) !== undefined };
  }
  return { ...defaults, unit: /^(\t| {2,4})(?=[^\s*])/m.exec(text)?.[1] ?? defaults.unit };
}

/** Whether the node is a member, or part of one, in a group that is written on one line. */
export function isInline(node: Node, source: ParsedSource): boolean {
  const group = holderOf(node, source)?.group;
  return group !== undefined && group.kind !== 'arguments' && isOnOneLine(group.node);
}

/** Puts `code` in place of the node. A literal that took several lines still does. */
export function rewrite(node: Node, code: Code, source: ParsedSource): TextEdit[] {
  const kept = typeof code === 'string' || isOnOneLine(node) ? code : { ...code, tall: true };
  const text =
    typeof kept === 'string' || isInline(node, source)
      ? printFlat({ code })
      : print({ code: kept }, layoutAt(node, source), indentAt(source.text, node.startIndex));
  return [...rescueComments(node, source), replacing(node, text)];
}

export function addMember(group: Group, item: CodeItem, source: ParsedSource): TextEdit[] {
  const { text } = source;
  const last = group.members.findLast(({ staysLast }) => !staysLast);
  if (!last) return group.members.length === 0 ? fill(group, item, source) : refuse();
  const layout = layoutAt(group.node, source);
  const { startIndex, endIndex } = last.node;
  const indent = indentAt(text, startIndex);
  if (!startsLine(text, startIndex)) {
    const isHugged = !isOnOneLine(last.node) && group.kind === 'list';
    return [inserting(endIndex, `, ${isHugged ? print(item, layout, indent) : printFlat(item)}`)];
  }
  const line = layout.lineBreak + indent + print(item, layout, indent);
  const end = endOfComments(last);
  if (text.slice(end, lineEnd(text, end)).trim()) return [inserting(endIndex, `,${line}`)];
  const below = lineEnd(text, end);
  return commaAfter(last) ? [inserting(below, `${line},`)] : [inserting(endIndex, ','), inserting(below, line)];
}

/** Adds a string to a list, unless it is there. */
export function extendList(list: Group, value: string, code: Code, source: ParsedSource): TextEdit[] {
  return list.members.some(({ node }) => scalarOf(unwrapped(node, source)) === value)
    ? []
    : addMember(list, { code }, source);
}

function fill({ node, padded, kind, keepsComma }: Group, item: CodeItem, source: ParsedSource): TextEdit[] {
  const { text } = source;
  const layout = layoutAt(node, source);
  const closer = node.endIndex - 1;
  if (startsLine(text, closer)) {
    const indent = indentAt(text, closer) + layout.unit;
    const line = indent + print(item, layout, indent) + (layout.trailingComma || keepsComma ? ',' : '');
    const above = text.slice(0, closer).trimEnd().length;
    return [{ start: above, end: lineStart(text, closer), text: layout.lineBreak + line + layout.lineBreak }];
  }
  if (node.namedChildCount > 0 || keepsComma) return [inserting(closer, printFlat(item) + (keepsComma ? ',' : ''))];
  const tall = kind === 'map' && source.syntax.layout.padKeys !== undefined;
  return rewrite(
    node,
    { open: text.charAt(node.startIndex), close: text.charAt(closer), items: [item], padded, tall },
    source,
  );
}

/** Where the member ends, with its comma and the comments that follow on that line. */
function endOfComments(member: GroupMember): number {
  let last = commaAfter(member) ?? member.node;
  while (
    last.nextSibling &&
    isComment(last.nextSibling) &&
    last.nextSibling.startPosition.row === last.endPosition.row
  ) {
    last = last.nextSibling;
  }
  // A line comment's node takes in the carriage return.
  return last.startIndex + last.text.trimEnd().length;
}

export function removeMember(group: Group, member: GroupMember, source: ParsedSource): TextEdit[] {
  const { text } = source;
  const { members, node } = group;
  const { startIndex: start } = member.node;
  const end = endOf(member);
  const index = members.findIndex((other) => other.node.id === member.node.id);
  const previous = members[index - 1];
  const next = members[index + 1];
  const isBare = (from: number, to: number): boolean => /^[\s,]*$/.test(text.slice(from, to));
  const comments = rescueComments(member.node, source);
  if (isBare(node.startIndex + 1, start) && isBare(end, node.endIndex - 1)) {
    const isCommented = comments.length > 0 && startsLine(text, start);
    if (!isCommented) return [...comments, deleting(node.startIndex + 1, node.endIndex - 1)];
  }
  const dropsComma = previous && !next && !commaAfter(member) && !(group.keepsComma && members.length === 2);
  const comma = dropsComma ? commaAfter(previous) : undefined;
  const commaEdits = comma ? [replacing(comma, '')] : [];
  const rest = text.slice(end, lineEnd(text, end));
  if (startsLine(text, start) && !rest.trim()) return [...comments, ...commaEdits, deleteLines(text, start, end)];
  const isFollowed = rest.trim() !== '' && end + rest.length - rest.trimStart().length < node.endIndex - 1;
  if (previous && !isFollowed && isBare(previous.node.endIndex, start)) {
    const keepsOwnComma = group.keepsComma && members.length === 2 && !commaAfter(member);
    return [...comments, deleting(keepsOwnComma ? endOf(previous) : previous.node.endIndex, member.node.endIndex)];
  }
  const after = end + rest.length - rest.trimStart().length;
  if (group.keepsComma && members.length === 2 && next && !commaAfter(next)) {
    return [...comments, deleting(start, after), inserting(next.node.endIndex, ',')];
  }
  // Without its comma, a Go line that no longer ends in the closing bracket would not compile.
  return [...comments, ...(isFollowed ? commaEdits : []), deleting(start, after)];
}

/** Deletes whole lines, and a blank one that would be left doubled or next to a bracket. */
export function deleteLines(text: string, start: number, end: number): TextEdit {
  const below = (offset: number): number => text.indexOf('\n', offset) + 1 || text.length;
  const from = lineStart(text, start);
  const to = below(end);
  const above = lineStart(text, Math.max(from - 1, 0));
  const before = text.slice(above, from).trim();
  const after = text.slice(to, below(to)).trim();
  if (from > 0 && before === '' && /^([)\]}]|$)/.test(after)) return deleting(above, to);
  return deleting(from, after === '' && /[([{]$/.test(before) ? below(to) : to);
}

/** Moves the comments in a node that is about to go to the lines above it, or above `anchor`. */
export function rescueComments(node: Node, { text, nodeTypes }: ParsedSource, anchor = node): TextEdit[] {
  const indent = indentAt(text, anchor.startIndex);
  const lines = node
    .descendantsOfType([...nodeTypes.comments])
    .map((comment) => indent + comment.text.trimEnd() + lineBreakOf(text));
  return lines.length > 0 ? [inserting(lineStart(text, anchor.startIndex), lines.join(''))] : [];
}
