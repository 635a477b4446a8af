/** The quote, or the `${` of a reference, that a word starts with. Empty if it has none. */
export function openerOf(word: string): string {
  return /^(["'`]|\$\{)/.exec(word)?.[0] ?? '';
}

export function closerOf(opener: string): string {
  return opener === '${' ? '}' : opener;
}

/** The opening quote of a word. A label has no quotes, but that of a reference has its braces. */
export function quoteOf(word: string): string {
  return /^["'`]/.exec(word)?.[0] ?? '';
}

export function unquoted(word: string): string {
  return word.replace(/^(["'`])(.*?)\1?$/, '$2');
}
