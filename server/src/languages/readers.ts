import type { LanguageId } from '../model/inputs';
import type { Reader, Toolkit } from './reader';
import { YamlReader } from './yaml/reader';

export function createReaders(toolkit: Toolkit): Partial<Record<LanguageId, Reader>> {
  return {
    yaml: new YamlReader(toolkit),
  };
}
