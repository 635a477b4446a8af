import type { LanguageId } from '../model/inputs';
import { CodeEditor } from './code/editing/editor';
import { CodeReader } from './code/reader';
import type { Editor } from './editor';
import { GO as GO_EDITING } from './go/editing/dialect';
import { GO } from './go/language';
import { PYTHON as PYTHON_EDITING } from './python/editing/dialect';
import { PYTHON } from './python/language';
import type { Reader, Toolkit } from './reader';
import { TYPESCRIPT as TYPESCRIPT_EDITING } from './typescript/editing/dialect';
import { TYPESCRIPT } from './typescript/language';
import { YamlEditor } from './yaml/editor';
import { YamlReader } from './yaml/reader';

export type Languages = Readonly<Record<LanguageId, { readonly reader: Reader; readonly editor: Editor }>>;

export function createLanguages(toolkit: Toolkit): Languages {
  return {
    yaml: { reader: new YamlReader(toolkit), editor: new YamlEditor(toolkit.catalog) },
    typescript: { reader: new CodeReader(toolkit, TYPESCRIPT), editor: new CodeEditor(toolkit, TYPESCRIPT_EDITING) },
    python: { reader: new CodeReader(toolkit, PYTHON), editor: new CodeEditor(toolkit, PYTHON_EDITING) },
    go: { reader: new CodeReader(toolkit, GO), editor: new CodeEditor(toolkit, GO_EDITING) },
  };
}
