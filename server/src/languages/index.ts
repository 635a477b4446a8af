import type { LanguageId } from './files';
import { GO } from './go';
import type { Language, OpenLanguage } from './language';
import { PYTHON } from './python';
import type { Toolkit } from './reader';
import { TYPESCRIPT } from './typescript';
import { YAML } from './yaml';

/** The compiler asks for a line here for each language in `files.ts`. */
export const LANGUAGES: Readonly<Record<LanguageId, Language>> = {
  typescript: TYPESCRIPT,
  python: PYTHON,
  go: GO,
  yaml: YAML,
};

export type OpenLanguages = Readonly<Record<LanguageId, OpenLanguage>>;

export function openLanguages(toolkit: Toolkit): OpenLanguages {
  const entries = Object.values(LANGUAGES).map((language) => [language.files.id, language.open(toolkit)]);
  return Object.fromEntries(entries) as OpenLanguages;
}
