import type { Node } from 'web-tree-sitter';
import { propertyOf } from '../../../catalog/shape';
import type { TextEdit } from '../../../model/span';
import { indentAt, startsLine } from '../../../model/text';
import { isJsonList, type Json } from '../../../model/value';
import { PLACEHOLDER, type SourceEdit } from '../../editor';
import { isFields, isList, type Printable, printFlat, Raw } from './code';
import type { EditBuffer } from './edit-buffer';
import { type ConstructorCall, type Group, type GroupMember, type ParsedSource, refuse } from './editing-syntax';
import { addMember, deleteLines, removeMember, rescueComments, rewrite } from './members';
import {
  deleting,
  fieldName,
  groupIn,
  holderOf,
  isComment,
  keyOf,
  lineage,
  nodesAt,
  partsOf,
  replacing,
  scalarOf,
  statementOf,
  surrounding,
  unwrapped,
} from './nodes';

type EditOf<Op> = SourceEdit & { readonly op: Op };

/** Makes the change in the buffer, or throws Unwritable. */
export function applyEdit(buffer: EditBuffer, edit: SourceEdit): void {
  if (edit.op === 'replace') replace(buffer, edit);
  else if (edit.op === 'insert') insert(buffer, edit);
  else buffer.apply(inOneStep(edit, buffer.source));
}

function inOneStep(edit: Exclude<SourceEdit, { op: 'replace' | 'insert' }>, source: ParsedSource): TextEdit[] {
  switch (edit.op) {
    case 'remove':
      return remove(edit, source);
    case 'rename':
      return rename(edit, source);
    case 'wrap':
      return wrap(edit, source);
    case 'unwrap':
      return unwrap(edit, source);
    case 'retype':
      return [{ start: edit.at.start, end: edit.at.end, text: edit.text }];
    case 'ignore-changes':
      return source.syntax.ignoreChanges(constructorCallAt(edit, source), edit, source);
  }
}

function nodeAt({ at }: SourceEdit, source: ParsedSource): Node {
  return nodesAt(source, at)[0] ?? refuse();
}

function groupAt({ at }: SourceEdit, source: ParsedSource): Group {
  const group = nodesAt(source, at)
    .map((node) => groupIn(node, source))
    .find((found) => found && found.kind !== 'arguments');
  return group && !group.node.children.some(({ isError }) => isError) ? group : refuse();
}

/** The reader has said that a resource is declared here, so there is no name to resolve. */
function constructorCallAt({ at }: SourceEdit, source: ParsedSource): ConstructorCall {
  const found = nodesAt(source, at)
    .map((node) => source.syntax.constructorCall(node, source))
    .find((call) => call !== undefined);
  return found && !found.call.node.hasError ? found : refuse();
}

function replace(buffer: EditBuffer, edit: EditOf<'replace'>): void {
  const { source } = buffer;
  const node = nodeAt(edit, source);
  const group = groupIn(node, source);
  if (group?.kind === 'list' && isJsonList(edit.value) && amendList(buffer, edit, group, edit.value)) return;
  buffer.apply(overwrite(node, edit, source));
}

function overwrite(node: Node, { type, value, shape }: EditOf<'replace' | 'insert'>, source: ParsedSource): TextEdit[] {
  const { syntax } = source;
  const site = { node, type };
  const target = syntax.replacement(site, value, shape, source) ?? {
    node,
    code: syntax.literalWriterAt(site, source).value(value, shape),
  };
  return rewrite(target.node, target.code, source);
}

/** Changes a list of literals item by item, where that gives the wanted one, so that the rest keep their comments. */
function amendList(buffer: EditBuffer, edit: EditOf<'replace'>, group: Group, wanted: readonly Json[]): boolean {
  const literalsOf = ({ members }: Group): Node[] => members.map(({ node }) => unwrapped(node, buffer.source));
  const present = literalsOf(group).map(scalarOf);
  if (present.length === 0 || present.includes(undefined)) return false;
  const each = { type: edit.type, parent: edit.shape, shape: edit.shape?.items };
  if (present.length === wanted.length) {
    const changes = literalsOf(group).flatMap((node, index) => {
      const value = wanted[index] ?? null;
      return value === present[index] ? [] : overwrite(node, { ...edit, ...each, value }, buffer.source);
    });
    buffer.apply(changes);
    return true;
  }
  const isWanted = (value: Json | undefined): boolean => wanted.some((other) => other === value);
  const kept = present.filter(isWanted);
  if (kept.length === 0 || kept.some((value, index) => value !== wanted[index])) return false;
  for (const value of wanted.slice(kept.length)) insert(buffer, { ...each, op: 'insert', at: edit.at, value });
  for (const [index, value] of [...present.entries()].reverse()) {
    if (isWanted(value)) continue;
    const list = groupAt(edit, buffer.source);
    buffer.apply(removeMember(list, list.members[index] ?? refuse(), buffer.source));
  }
  return true;
}

function isField({ parent, shape }: SourceEdit, key: string): boolean {
  return parent ? propertyOf(parent.items ?? parent, key) !== undefined : shape !== undefined;
}

function memberFor(
  group: Group,
  key: string,
  { parent }: SourceEdit,
  { notation }: ParsedSource,
): GroupMember | undefined {
  return group.members.findLast((member) => {
    const written = keyOf(member);
    return written !== undefined && fieldName(written, parent, notation.spelling) === key;
  });
}

function insert(buffer: EditBuffer, edit: EditOf<'insert'>): void {
  const { source } = buffer;
  const group = groupAt(edit, source);
  const old = edit.key === undefined ? undefined : memberFor(group, edit.key, edit, source);
  // A key that a later spread overrides has to move behind it.
  if (old && group.members.slice(group.members.indexOf(old)).some(({ spread }) => spread)) {
    buffer.apply(removeMember(group, old, source));
    insert(buffer, edit);
  } else buffer.apply(put(group, old, edit, source));
}

function put(group: Group, old: GroupMember | undefined, edit: EditOf<'insert'>, source: ParsedSource): TextEdit[] {
  const { key, type } = edit;
  if (group.kind !== (key === undefined ? 'list' : 'map')) refuse();
  const site = { node: group.node, group, type };
  const writer = source.syntax.literalWriterAt(site, source);
  const code = writer.value(withRawPlaceholder(edit.value), edit.shape);
  if (key === undefined) return addMember(group, { code }, source);

  const written = writer.key(key, isField(edit, key));
  const item = { key: written + writer.separator, code };
  if (!old) return source.syntax.override?.(site, written, code, source) ?? addMember(group, item, source);
  const { value } = old;
  const isWhole = value && !value.isMissing && value.id !== old.key?.id;
  return isWhole ? rewrite(value, code, source) : [replacing(old.node, printFlat(item))];
}

function withRawPlaceholder(data: Printable): Printable {
  if (isList(data)) return data.map(withRawPlaceholder);
  if (!isFields(data)) return data === PLACEHOLDER ? new Raw(data) : data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withRawPlaceholder(value)]));
}

function remove(edit: SourceEdit, source: ParsedSource): TextEdit[] {
  const node = nodeAt(edit, source);
  const assignment = assignmentTo(node, source);
  if (assignment) return removeStatement(assignment, source);
  const { group, member } = holderOf(node, source) ?? refuse();
  const isMember = group.kind === 'map' ? member.key?.startIndex === node.startIndex : group.kind === 'list';
  if (!isMember || group.node.hasError || statementOf(node, source).id !== statementOf(group.node, source).id) refuse();
  return removeMember(group, member, source);
}

/** The statement `args.key = value`, given its key. */
function assignmentTo(key: Node, source: ParsedSource): Node | undefined {
  const assignment = lineage(key)
    .slice(1, 4)
    .find(({ type }) => type === source.nodeTypes.assignment);
  const target = assignment?.childForFieldName('left');
  return assignment && target && key.endIndex <= target.endIndex ? statementOf(assignment, source) : undefined;
}

function removeStatement(statement: Node, source: ParsedSource): TextEdit[] {
  const { text, nodeTypes } = source;
  const { startIndex, endIndex, parent } = statement;
  const isAlone = startsLine(text, startIndex) && /^[ \t]*(\r?\n|$)/.test(text.slice(endIndex, endIndex + 200));
  const isOneOfMany = nodeTypes.blocks.includes(parent?.type ?? '') && partsOf(parent).length > 1;
  if (!isAlone || !isOneOfMany) refuse();
  return [...rescueComments(statement, source), deleteLines(text, startIndex, endIndex)];
}

function rename(edit: EditOf<'rename'>, source: ParsedSource): TextEdit[] {
  const { key, type } = edit;
  const node = nodeAt(edit, source);
  const { group, member } = holderOf(node, source) ?? refuse();
  const holder = memberFor(group, key, edit, source);
  if (member.key?.startIndex !== node.startIndex || (holder && holder.key?.id !== member.key.id)) refuse();
  const writer = source.syntax.literalWriterAt({ node: member.key, group, type }, source);
  const value = member.key.id === member.value?.id ? writer.separator + member.key.text : '';
  return [replacing(member.key, writer.key(key, isField(edit, key)) + value)];
}

/** The node with what only wraps it, such as Go's `&`. */
function outermost(node: Node, source: ParsedSource): Node {
  const { parent } = node;
  const operands = parent ? source.syntax.operandsOf(parent, source) : [];
  return parent && operands.length === 1 && operands[0]?.id === node.id ? outermost(parent, source) : node;
}

function wrap(edit: SourceEdit, source: ParsedSource): TextEdit[] {
  const node = outermost(nodeAt(edit, source), source);
  const list = source.syntax.literalWriterAt({ node, type: edit.type }, source).value([], edit.shape);
  return typeof list === 'string' ? refuse() : surrounding(node, list.open, list.close);
}

function unwrap(edit: SourceEdit, source: ParsedSource): TextEdit[] {
  const { text } = source;
  const { node, members } = groupAt(edit, source);
  const list = outermost(node, source);
  const only = members.length === 1 && !members[0]?.spread ? members[0]?.node : undefined;
  const comments = node.namedChildren.filter(isComment);
  if (!only) return refuse();
  const outer = indentAt(text, list.startIndex);
  const extra = indentAt(text, only.startIndex).slice(outer.length);
  // Indentation inside a string that spans lines is part of its value.
  const lines = extra && !/`|"""|'''/.test(only.text) ? [...only.text.matchAll(/\n[ \t]+/g)] : [];
  return [
    ...comments.flatMap((comment) => rescueComments(comment, source, list)),
    deleting(list.startIndex, only.startIndex),
    ...lines
      .filter(([indent]) => indent.length > extra.length)
      .map(({ index }) => deleting(only.startIndex + index + 1, only.startIndex + index + 1 + extra.length)),
    deleting(only.endIndex, list.endIndex),
  ];
}
