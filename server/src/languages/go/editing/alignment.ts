import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { startsLine } from '../../../model/text';
import type { CodeRow } from '../../code/editing/code';
import type { Group, GroupMember, ParsedSource } from '../../code/editing/editing-syntax';
import { commaAfter, endOf } from '../../code/editing/members';

// gofmt lines up neighbouring keys unless a long one is far from the size of those before it.
const SMALL_KEY = 40;
const SIZE_RATIO = 2.5;

/** One member of a composite literal, as gofmt weighs it. */
interface AlignedMember {
  /** The bytes in the key, or in an item that has none. 0 if the member takes several lines. */
  readonly size: number;
  /** A blank line or a comment comes before it. */
  readonly gap?: boolean;
}

/** For each line, a number that it shares with the neighbours that it is lined up with. */
function sectionsOf(lines: readonly AlignedMember[]): number[] {
  let section = 0;
  let logs = 0;
  let count = 0;
  let previous = 0;
  return lines.map(({ size, gap }) => {
    const ratio = size / Math.exp(logs / count);
    const isAlike =
      count === 0 || Math.max(previous, size) <= SMALL_KEY || (ratio * SIZE_RATIO > 1 && ratio < SIZE_RATIO);
    const breaks = previous === 0 || size === 0 || !isAlike;
    if (breaks || gap) [section, logs, count] = [section + 1, 0, 0];
    if (size > 0) [logs, count] = [logs + Math.log(size), count + 1];
    previous = size;
    return section;
  });
}

/** The spaces that take each cell to the end of its column. A line without the cell ends the column. */
function paddings(widths: readonly (number | undefined)[], sections: readonly number[]): number[] {
  const result: number[] = [];
  for (let start = 0, end = 1; start < widths.length; start = end++) {
    while (widths[start] !== undefined && widths[end] !== undefined && sections[end] === sections[start]) end++;
    const column = widths.slice(start, end).map((width) => width ?? 0);
    const widest = column.reduce((a, b) => Math.max(a, b));
    for (const width of column) result.push(widest - width + 1);
  }
  return result;
}

function sizeOf(key: string | undefined, whole: string): number {
  return whole.includes('\n') ? 0 : new TextEncoder().encode(key ?? whole).length;
}

function widthOf(text: string): number {
  return Array.from(text).length;
}

export function padKeys(rows: readonly CodeRow[]): string[] {
  const keys = rows.map(({ key }) => key.trimEnd());
  const sections = sectionsOf(rows.map(({ key, value }) => ({ size: sizeOf(key.slice(0, -2) || undefined, value) })));
  const spaces = paddings(keys.map(widthOf), sections);
  return keys.map((key, index) => key && key + ' '.repeat(spaces[index] ?? 1));
}

/** Lines up the values and the trailing comments of a literal that has a line for each member. */
export function align({ members, kind }: Group, { text }: ParsedSource): TextEdit[] {
  if (kind === 'arguments' || !members.every(({ node }) => startsLine(text, node.startIndex))) return [];
  const lines = members.map((member, index): AlignedMember => {
    const previous = members[index - 1];
    const between = previous ? text.slice(endOf(previous), member.node.startIndex) : '';
    return { size: sizeOf(member.key?.text, member.node.text), gap: between.split('\n').length > 2 };
  });
  const sections = sectionsOf(lines);
  const keySpaces = paddings(
    members.map(({ key }) => key && widthOf(key.text)),
    sections,
  );
  const comments = members.map(trailingComment);
  const commentSpaces = paddings(
    members.map(({ node, value = node }, index) => comments[index] && widthOf(value.text)),
    sections,
  );
  return members.flatMap((member, index) => {
    const { key, value } = member;
    return [
      ...(key && value ? respace(text, key.endIndex + 1, value.startIndex, keySpaces[index]) : []),
      ...respace(text, endOf(member), comments[index]?.startIndex, commentSpaces[index]),
    ];
  });
}

function trailingComment(member: GroupMember): Node | undefined {
  const comma = commaAfter(member);
  const next = comma?.nextSibling;
  return next?.type === 'comment' && next.startPosition.row === comma?.endPosition.row ? next : undefined;
}

function respace(text: string, start: number, end: number | undefined, spaces = 1): TextEdit[] {
  return end !== undefined && /^[ \t]*$/.test(text.slice(start, end)) ? [{ start, end, text: ' '.repeat(spaces) }] : [];
}
