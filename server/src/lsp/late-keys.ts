import { quoteOf } from '../features/service';
import { lineStart } from '../model/text';

/**
 * While VS Code waits for a new list, Enter accepts from the old one and overwrites the keys typed since: a quick
 * `c-16` would become `c-1`. This rewrites a snippet so that it reads the line when it is accepted. If the word that
 * starts at `start` has grown past `offset` by then, it writes that word back, and otherwise its own text.
 */
export function keepingLateKeys(snippet: string, text: string, start: number, offset: number): string {
  const quote = quoteOf(text.slice(start, offset));
  const [, own, ending] = new RegExp(`^${quote}([^\\n\\\\$]+?)(${quote},?)$`).exec(snippet) ?? [];
  // A word that is already after the cursor would pass for late keys.
  if (own === undefined || ending === undefined || /^ *[\w.-]/.test(text.slice(offset))) return snippet;
  const before = literally(text.slice(lineStart(text, start), start + quote.length));
  const typed = literally(text.slice(start + quote.length, offset));
  return `${quote}\${TM_CURRENT_LINE/^${before}(${typed} *[\\w.-]+).*|.+/\${1:-${own}}/}${ending}`;
}

/** A pattern for this text, with no character that means something in a regular expression or in a snippet. */
function literally(text: string): string {
  return text.replace(/[^\w ]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
