export function unaccented(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '');
}

/** Clouds count characters, and not UTF-16 units. */
export function lengthOf(text: string): number {
  return Array.from(text).length;
}
