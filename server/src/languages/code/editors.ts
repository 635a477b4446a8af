import type { LanguageId } from '../../model/inputs';
import type { Editor } from '../editor';
import type { Toolkit } from '../reader';

export function createCodeEditors(toolkit: Toolkit): Partial<Record<LanguageId, Editor>> {
  void toolkit;
  return {};
}
