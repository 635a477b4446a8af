import type { Editor } from '../../languages/editor';
import type { SourceFile } from '../../languages/reader';
import { countWhile } from '../../model/lists';
import type { Range } from '../../model/span';
import { lineEnd, lineStart, startsLine } from '../../model/text';
import { bare } from '../../model/words';

/** A comment and the line that it describes: its own if it follows code, or else the next one that has any. */
export interface Comment {
  readonly text: string;
  readonly at: Range;
  readonly followsCode: boolean;
  /** The described line, without its comment. */
  readonly line: Range;
  /** From the comment to that line. */
  readonly extent: Range;
  readonly words: readonly string[];
  /** Where the first word starts. On a line with none, such as `},`, where the line ends. */
  readonly firstWordAt: number;
}

/** What fixes do to a text, as far as its comments are concerned. */
export interface Disturbance {
  /** Keys and values that get another spelling. */
  readonly rewritten: readonly Range[];
  /** Text that a fix names as such. A comment in it is meant to go, as an unused suppression is. */
  readonly retyped: readonly Range[];
  /** Entries and items that leave their place. One that moves has the key that it gets. */
  readonly removed: readonly (Range & { readonly movesAs?: string })[];
}

export function commentsIn(editor: Editor, file: SourceFile): Comment[] {
  const { text } = file;
  const tokens = editor.tokensIn(file).filter(({ kind }) => kind === 'comment');
  const comments: Comment[] = [];
  // From the bottom up, so that each of a run of comment lines finds its line in the one below it.
  for (const at of tokens.toReversed()) {
    const next = comments.at(-1);
    // In `a, /* why */ b`, the comment is about what comes after it.
    const followsCode = !startsLine(text, at.start) && !/^[ \t]*[^\s,;)\]}]/.test(text.slice(at.end, at.end + 100));
    const start = followsCode ? lineStart(text, at.start) : afterSpace(text, at.end);
    const end = followsCode ? at.start : Math.min(lineEnd(text, start), next?.at.start ?? Infinity);
    const written = text.slice(start, Math.min(end, start + 500));
    const firstWordAt = start + written.search(/[\p{L}\p{N}]|$/u);
    const own = { line: { start, end }, words: written.match(/[\p{L}\p{N}_]+/gu) ?? [], firstWordAt };
    const described = next?.at.start === start ? next : own;
    const extent = { start: Math.min(at.start, described.line.start), end: Math.max(at.end, described.line.end) };
    comments.push({ ...described, text: text.slice(at.start, at.end), at, followsCode, extent });
  }
  return comments.reverse();
}

/** The comments that an edit to this range may bear on. */
export function commentsNear(comments: readonly Comment[], text: string, { start, end }: Range): Comment[] {
  const from = lineStart(text, start);
  const to = lineEnd(text, end);
  return comments.slice(
    countWhile(comments, ({ extent }) => extent.end < from),
    countWhile(comments, ({ extent }) => extent.start <= to),
  );
}

/** The whole lines that comments and what they describe lie on. */
export function extentOf(comments: readonly Comment[], text: string): Range {
  const start = comments.reduce((least, { extent }) => Math.min(least, extent.start), Infinity);
  const end = comments.reduce((most, { extent }) => Math.max(most, extent.end), 0);
  return { start: lineStart(text, start), end: lineEnd(text, end) };
}

/** Whether each comment of `before` is still there, beside what it described. */
export function keepsComments(
  before: readonly Comment[],
  after: readonly Comment[],
  fixes: readonly Disturbance[],
): boolean {
  const done = {
    rewritten: fixes.flatMap(({ rewritten }) => rewritten),
    retyped: fixes.flatMap(({ retyped }) => retyped),
    removed: fixes.flatMap(({ removed }) => removed),
  };
  const left = [...after];
  return before.every((old) => {
    if (done.retyped.some(({ start, end }) => start <= old.at.start && old.at.end <= end)) return true;
    const index = left.findIndex((now) => spaced(now.text) === spaced(old.text) && describesTheSame(old, now, done));
    return index >= 0 && left.splice(index, 1).length > 0;
  });
}

function describesTheSame(old: Comment, now: Comment, { rewritten, retyped, removed }: Disturbance): boolean {
  const [word] = old.words;
  const gone = removed.find(({ start, end }) => start <= old.firstWordAt && old.line.start < end);
  // The comment of a removed entry would pass for one about its neighbour. A suppression would even cover that.
  if (gone) {
    if (gone.movesAs === undefined) return false;
    const wanted = [...old.words, gone.movesAs].map(bare);
    return word === undefined || now.words.some((one) => wanted.includes(bare(one)));
  }
  const isRespelt = [...rewritten, ...retyped].some(
    ({ start, end }) =>
      old.line.start <= start && start <= old.firstWordAt && old.firstWordAt < end && end <= old.line.end,
  );
  return now.followsCode === old.followsCode && (word === undefined || isRespelt || now.words[0] === word);
}

function spaced(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function afterSpace(text: string, offset: number): number {
  const space = /\s*/y;
  space.lastIndex = offset;
  return offset + (space.exec(text)?.[0].length ?? 0);
}
