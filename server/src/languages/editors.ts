import type { LanguageId } from '../model/inputs';
import { createCodeEditors } from './code/editors';
import type { Editor } from './editor';
import type { Toolkit } from './reader';
import { YamlEditor } from './yaml/editor';

export function createEditors(toolkit: Toolkit): Partial<Record<LanguageId, Editor>> {
  return { yaml: new YamlEditor(toolkit.catalog), ...createCodeEditors(toolkit) };
}
