import type { Site } from '../../evaluator/data';

const MAX_WORK = 2e7;

/** The text without these characters at its start, its end or both. */
export function trimmed(text: string, unwanted: string, left: boolean, right: boolean): string {
  const characters = Array.from(text);
  const isKept = (character: string): boolean => !unwanted.includes(character);
  if (!characters.some(isKept)) return '';
  return characters
    .slice(left ? characters.findIndex(isKept) : 0, right ? characters.findLastIndex(isKept) + 1 : undefined)
    .join('');
}

/** A program's own pattern, if matching it against this text can't take long. */
export function boundedRegExp(source: string, flags: string, text: string, { interpreter }: Site): RegExp | undefined {
  if (source.length > 200 || /\\[1-9k]/.test(source)) return undefined;
  const outline = source.replace(/\\./gs, 'a').replace(/\[[^\]]*\]/g, 'a');
  const count = (signs: RegExp): number => outline.split(signs).length - 1;
  const work = (text.length + 1) ** (count(/[*+{]/) + 1) * 2 ** count(/[?|]/);
  if (/\)[*+{]/.test(outline) || work > MAX_WORK) return undefined;
  interpreter.spend(work >> 9);
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
