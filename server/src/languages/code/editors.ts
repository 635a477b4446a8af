import type { LanguageId } from '../../model/inputs';
import type { Editor } from '../editor';
import { GO } from '../go/editing/dialect';
import { PYTHON } from '../python/editing/dialect';
import type { Toolkit } from '../reader';
import { TYPESCRIPT } from '../typescript/editing/dialect';
import { CodeEditor } from './editing/editor';

export function createCodeEditors(toolkit: Toolkit): Partial<Record<LanguageId, Editor>> {
  return {
    typescript: new CodeEditor(toolkit, TYPESCRIPT),
    python: new CodeEditor(toolkit, PYTHON),
    go: new CodeEditor(toolkit, GO),
  };
}
