import type { LanguageId } from '../model/inputs';
import { CodeReader } from './code/reader';
import { GO } from './go/language';
import { PYTHON } from './python/language';
import type { Reader, Toolkit } from './reader';
import { TYPESCRIPT } from './typescript/language';
import { YamlReader } from './yaml/reader';

export function createReaders(toolkit: Toolkit): Partial<Record<LanguageId, Reader>> {
  return {
    yaml: new YamlReader(toolkit),
    typescript: new CodeReader(toolkit, TYPESCRIPT),
    python: new CodeReader(toolkit, PYTHON),
    go: new CodeReader(toolkit, GO),
  };
}
