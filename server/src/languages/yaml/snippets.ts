import type { Shape } from '../../catalog/shape';
import { indentAt, lineStart } from '../../model/text';
import type { Json } from '../../model/value';
import { escapeSnippet, type FieldCursor, type Insertion } from '../editor';
import type { SourceFile } from '../reader';
import { isTall, printBelowKey, printBlock, printInline, printKey, printSpread, type YamlStyle } from './print';
import type { Section } from './sections';
import { needsComma, needsSpace, type TypedScalar } from './token';

type Suggestion = Parameters<FieldCursor['write']>[0];

/** Holds the place of the snippet's `$0` while the text around it is printed and escaped. */
const CARET = '\ue001';

/** Writes a suggestion in the place of a token. */
export class SnippetWriter {
  constructor(
    private readonly file: SourceFile,
    private readonly section: Section,
    private readonly token: TypedScalar,
    private readonly style: YamlStyle,
  ) {}

  write(suggestion: Suggestion, addsDash: boolean): Insertion {
    const { token, section } = this;
    const lines = token.brackets.length > 0 ? this.#inFlow(suggestion) : this.#inBlock(suggestion);
    const dashed = addsDash ? lines.map((line, index) => (index === 0 ? '- ' : '  ') + line) : lines;
    const space = needsSpace(section.text, token) && lines[0] !== '' ? ' ' : '';
    const snippet =
      space + this.align(dashed.map(escapeSnippet)).replace(CARET, '$0') + (needsComma(section.text, token) ? ',' : '');
    const comma = section.start + token.previousEnd;
    return token.after === 'value' ? { snippet, alsoEdit: [{ start: comma, end: comma, text: ',' }] } : { snippet };
  }

  align(lines: readonly string[]): string {
    const { text } = this.file;
    const start = this.section.start + this.token.start;
    const indent = indentAt(text, start).length;
    const dashes = /^(- *)*/.exec(text.slice(lineStart(text, start) + indent, start))?.[0] ?? '';
    return lines.join(`\n${' '.repeat(dashes.length + Number(dashes.endsWith('-')))}`);
  }

  #inBlock({ key, value, shape }: Suggestion): string[] {
    const { style, token } = this;
    const plain = { ...style, quotesAll: false };
    if (key === undefined) {
      const json = value ?? null;
      return isTall(json) && token.after === 'colon' ? ['', ...printBelowKey(json, plain)] : printBlock(json, style);
    }
    if (token.hasColon) return [printInline(key, style, false)];
    return printBlock({ [key]: value ?? placeholder(shape) }, plain).map((line) =>
      line.replace(`${CARET}: null`, CARET),
    );
  }

  #inFlow({ key, value, shape }: Suggestion): string[] {
    const { style, token, section } = this;
    const startsLine = (token.brackets.at(-1)?.start ?? 0) < lineStart(section.text, token.start);
    const print = (json: Json): string[] =>
      style.json && startsLine ? printSpread(json, style) : [printInline(json, style, true)];
    if (key === undefined) return print(value ?? null);
    if (token.hasColon) return [printInline(key, style, true)];
    const empty = shape?.type === 'object' ? `{ ${CARET} }` : shape?.type === 'array' ? `[${CARET}]` : CARET;
    const [first = '', ...rest] = value === undefined ? [empty] : print(value);
    return [`${printKey(key, style, true)}: ${first}`, ...rest];
  }
}

/** The start of a value of this shape, with the caret where typing goes on. */
function placeholder(shape: Shape | undefined): Json {
  return shape?.type === 'object' ? { [CARET]: null } : shape?.type === 'array' ? [CARET] : CARET;
}
