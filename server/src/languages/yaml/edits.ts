import type { TextEdit } from '../../model/span';
import { indentAt, lineEnd, lineStart } from '../../model/text';
import type { Json } from '../../model/value';
import type { Draft } from './draft';
import { isTall, printBelowKey, printBlock, printInline, printKey, printSpread, type Style } from './print';
import { isWithin } from './template';
import { childNamed, childrenOf, isBlockCollection, isEmpty, isFlow, type Node, type Slot } from './tree';

/** Undefined if the change can't be written there. */
export type Edits = TextEdit[] | undefined;

export function replace(draft: Draft, slot: Slot, json: Json): Edits {
  const { node, key, parent } = slot;
  const style = quotedLike(node, draft.styleAt(slot));
  const inFlow = isFlow(parent?.node);
  const { start, end } = node;
  if (draft.isNeeded(node)) return undefined;
  const comments = draft.commentsIn(node);
  const indent = indentAt(draft.text, start);

  // The only comment in a block scalar follows its `|`, and so stays on the line of the key.
  if (node.kind === 'scalar' && node.style === 'block' && (comments.length > 0 || !isTall(json)))
    return [{ start, end, text: [printInline(json, style, inFlow), ...comments].join(' ') }];
  if (!isEmpty(node) && !isBlockCollection(node) && (inFlow || isFlow(node) || !isTall(json))) {
    const isSpread = isFlow(node) && draft.spansLines(node);
    const [first = '', ...rest] = isSpread ? printSpread(json, style) : [printInline(json, style, inFlow)];
    const lines = [...comments, first, ...rest];
    return [{ start, end, text: draft.join(lines, comments.length > 0 ? indent + style.step : indent) }];
  }
  if (isBlockCollection(node) && isTall(json) && Array.isArray(json) === (node.kind === 'list'))
    return [{ start, end, text: draft.join([...comments, ...printBlock(json, style)], draft.column(start)) }];

  const lead = draft.leadOf(slot);
  if (lead === undefined)
    return key && inFlow ? [insertion(key.end, `: ${printInline(json, style, true)}`)] : undefined;
  const column = draft.column(draft.startOf(slot));
  const last = isEmpty(node) ? lead : end;
  const kept = draft.commentsIn({ start: lead, end: last });
  if (inFlow || !isTall(json)) {
    const text = draft.join([` ${printInline(json, style, inFlow)}`, ...kept], column);
    return [{ start: lead, end: last, text }];
  }
  const lines = key ? printBelowKey(json, style) : printBlock(json, style).map((line) => `  ${line}`);
  // What follows the old value on its line is a comment, which stays there.
  const below = insertion(lineEnd(draft.text, last), draft.join(['', ...kept, ...lines], column));
  return [{ start: lead, end: last, text: '' }, below];
}

/** Adds an entry to a map, or an item to a list if there is no key. */
export function insert(draft: Draft, holder: Slot, key: string | undefined, json: Json): Edits {
  const { node } = holder;
  if (node.kind !== (key === undefined ? 'list' : 'map')) return undefined;
  const existing = key === undefined ? undefined : childNamed(holder, key);
  if (existing) return replace(draft, existing, json);
  const siblings = childrenOf(holder);
  const last = siblings.at(-1);
  const style = key === undefined ? quotedLike(last?.node, draft.styleAt(holder)) : draft.styleAt(holder);
  if (isFlow(node)) return insertInFlow(draft, holder, last, style, key, json);

  const lines = printBlock(key === undefined ? [json] : { [key]: json }, style);
  const column = draft.column(node.start);
  const { template } = draft.section;
  // In a template the new entry must not land in a branch, or part a key from the lines that are spliced below it.
  const branch = template?.branchAt((holder.key ?? node).start);
  const certain = siblings.filter((slot) => isWithin(branch, template?.branchAt(draft.startOf(slot))));
  const places = certain.length > 0 ? certain : siblings;
  const after = places.findLast(
    (slot) =>
      !template ||
      (template.branchAt(slot.node.end) === template.branchAt(draft.startOf(slot)) &&
        template.splicesIn({ start: (slot.key ?? slot.node).end, end: draft.skipTrivia(slot.node.end) }).length === 0),
  );
  if (after) return [insertion(lineEnd(draft.text, after.node.end), draft.join(['', ...lines], column))];
  return places[0] && [insertion(draft.startOf(places[0]), draft.join([...lines, ''], column))];
}

function insertInFlow(
  draft: Draft,
  { node }: Slot,
  last: Slot | undefined,
  style: Style,
  key: string | undefined,
  json: Json,
): Edits {
  if (!/[[{]/.test(draft.text[node.start] ?? '')) return undefined;
  const head = key === undefined ? '' : `${printKey(key, style, true)}: `;
  if (!last) {
    const pad = key === undefined || /\s/.test(draft.text[node.start + 1] ?? '') ? '' : ' ';
    return [insertion(node.start + 1, (key === undefined ? '' : ' ') + head + printInline(json, style, true) + pad)];
  }
  const { end } = last.node;
  const start = draft.startOf(last);
  if (!draft.startsLine(start)) return [insertion(end, `, ${head}${printInline(json, style, true)}`)];
  const [first = '', ...rest] = style.json ? printSpread(json, style) : [printInline(json, style, true)];
  const text = draft.join(['', head + first, ...rest], indentAt(draft.text, start));
  const next = draft.skipTrivia(end);
  if (draft.text[next] === ',') return [insertion(Math.min(lineEnd(draft.text, next), node.end - 1), `${text},`)];
  const lineBreak = lineEnd(draft.text, end);
  return [insertion(end, ','), insertion(lineBreak < node.end ? lineBreak : end, text)];
}

export function remove(draft: Draft, slot: Slot): Edits {
  const { parent, node, index } = slot;
  if (!parent) return undefined;
  const start = draft.startOf(slot);
  const siblings = childrenOf(parent);
  const trailing = { start: node.end, end: draft.skipTrivia(node.end) };
  const column = draft.column(start);
  if (draft.isNeeded({ start, end: node.end })) return undefined;
  if (draft.section.template?.splicesIn(trailing).some((splice) => splice.column > column)) return undefined;
  if (isFlow(parent.node)) return removeFromFlow(draft, slot, siblings[index - 1], siblings[index + 1]);
  if (siblings.length === 1 && !draft.section.template?.shapes({ start: draft.startOf(parent), end: trailing.end }))
    return replace(draft, parent, parent.node.kind === 'map' ? {} : []);

  const end = lineEnd(draft.text, node.end);
  const comments = draft.commentsIn({ start, end });
  if (comments.length > 0) return [{ start, end, text: draft.join(comments, column) }];
  if (draft.startsLine(start)) return [wholeLines(draft, start, end)];
  // The first entry of a list item shares its line with the dash.
  const next = end + draft.text.slice(end, trailing.end + 1).search(/\S|$/);
  return [{ start, end: draft.section.template?.shapes(trailing) ? end : next, text: '' }];
}

function removeFromFlow(draft: Draft, slot: Slot, previous: Slot | undefined, next: Slot | undefined): Edits {
  const { text } = draft;
  const holder = slot.parent?.node;
  if (!holder || !/[[{]/.test(text[holder.start] ?? '')) return undefined;
  const start = draft.startOf(slot);
  const comma = draft.skipTrivia(slot.node.end);
  const hasComma = text[comma] === ',';
  const end = hasComma ? comma + 1 : slot.node.end;
  const inside = { start: holder.start + 1, end: holder.end - 1 };
  if (!previous && !next && draft.commentsIn(inside).length === 0) return [{ ...inside, text: '' }];

  const before = previous && !hasComma ? draft.skipTrivia(previous.node.end) : undefined;
  const dangling = before === undefined ? [] : [{ start: before, end: before + 1, text: '' }];
  const comments = draft.commentsIn({ start, end });
  if (comments.length > 0)
    return [...dangling, { start, end, text: draft.join([...comments, ''], indentAt(text, start)) }];
  const rest = text.slice(end, lineEnd(text, end));
  if (draft.startsLine(start) && rest.trim() === '') return [...dangling, wholeLines(draft, start, end + rest.length)];
  if (before !== undefined && !draft.spansLines({ start: before, end: start }))
    return [{ start: before, end, text: '' }];
  return [...dangling, { start, end: end + rest.search(/\S|$/), text: '' }];
}

export function rename(draft: Draft, slot: Slot, name: string): Edits {
  const { key, parent } = slot;
  if (!key || !parent) return undefined;
  const text = printInline(name, quotedLike(key, draft.styleAt(parent)), isFlow(parent.node));
  return [{ start: key.start, end: key.end, text }];
}

/** Puts a value in a list of its own. */
export function wrap(draft: Draft, slot: Slot): Edits {
  const { node, key } = slot;
  const { start, end } = node;
  if (node.kind === 'scalar' && (node.style === 'block' || (node.style === 'plain' && /[,[\]{}]/.test(node.text)))) {
    const list = printInline([node.text], { ...draft.styleAt(slot), interpolates: false }, false);
    return [{ start, end, text: [list, ...draft.commentsIn(node)].join(' ') }];
  }
  if (!isBlockCollection(node)) return [insertion(start, '['), insertion(end, ']')];
  const { template } = draft.section;
  if (template?.shapes({ start: key?.end ?? start, end: start })) return undefined;
  const hasRoom = key && draft.column(start) - draft.column(key.start) >= 2;
  if (hasRoom && !draft.styleAt(slot).indentsLists) return [{ start: start - 2, end: start, text: '- ' }];
  return movesSplices(draft, node) ? undefined : [insertion(start, '- '), ...draft.shiftLines(node, 2)];
}

/** Replaces a list by its only item. */
export function unwrap(draft: Draft, { node, key }: Slot): Edits {
  const item = node.kind === 'list' && node.items.length === 1 ? node.items[0] : undefined;
  if (!item) return undefined;
  const { start, end } = node;
  if (isFlow(node)) {
    const edges = [
      { start, end: item.start },
      { start: item.end, end },
    ];
    if (edges.some((edge) => /[#&]/.test(draft.text.slice(edge.start, edge.end)))) return undefined;
    const outdent = indentAt(draft.text, start).length - indentAt(draft.text, item.start).length;
    return [...edges.map((edge) => ({ ...edge, text: '' })), ...draft.shiftLines(item, outdent)];
  }
  const isDashIndented = !key || draft.column(start) > draft.column(key.start);
  if (!isDashIndented || !/^- +$/.test(draft.text.slice(start, item.start)) || movesSplices(draft, node)) {
    if (draft.startsLine(start) && lineEnd(draft.text, start) === start + 1)
      return [wholeLines(draft, start, start + 1)];
    return [{ start, end: start + 1, text: ' ' }];
  }
  return [{ start, end: item.start, text: '' }, ...draft.shiftLines(item, start - item.start)];
}

/** Spliced lines have their column written in the template, so their neighbours can't be reindented. */
function movesSplices(draft: Draft, { start, end }: Node): boolean {
  return (draft.section.template?.splicesIn({ start, end: draft.skipTrivia(end) }).length ?? 0) > 0;
}

function quotedLike(node: Node | undefined, style: Style): Style {
  const model = node?.kind === 'list' ? node.items[0] : node;
  return model?.kind === 'scalar' && (model.style === '"' || model.style === "'")
    ? { ...style, quote: model.style, quotesAll: true }
    : style;
}

/** With the line break before them, so that a file without a final one stays so. */
function wholeLines({ text }: Draft, start: number, end: number): TextEdit {
  const from = lineStart(text, start);
  const feed = text.indexOf('\n', end);
  if (feed >= 0) return { start: from, end: feed + 1, text: '' };
  return { start: Math.max(0, from - (text[from - 2] === '\r' ? 2 : 1)), end, text: '' };
}

function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}
