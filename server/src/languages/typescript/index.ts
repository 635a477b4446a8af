import { posix } from 'node:path';
import { callWith } from '../../evaluator/api';
import { readIfPossible } from '../../model/host';
import { resolvePath } from '../../model/paths';
import { codeLanguage } from '../code/language';
import { namesUsedIn } from '../code/syntax';
import { languageOf } from '../files';
import { parseJsonc, selectStrings } from '../manifests';
import { TYPESCRIPT_EDITING } from './editing/syntax';
import { TYPESCRIPT_FILES } from './files';
import { importsOf } from './imports';
import { lowerModule } from './lowering/modules';
import { NODE_TYPES } from './node-types';
import { loadFile, resolveFile } from './runtime/modules';
import { JAVASCRIPT_SEMANTICS } from './runtime/semantics';
import { detectVersion } from './versions';
import { TYPESCRIPT_WRITER } from './writer';

export const TYPESCRIPT = codeLanguage({
  files: TYPESCRIPT_FILES,
  nodeTypes: NODE_TYPES,
  editing: TYPESCRIPT_EDITING,
  writer: () => TYPESCRIPT_WRITER,
  detectVersion,
  importsOf,
  semantics: JAVASCRIPT_SEMANTICS,
  lower: lowerModule,

  calledNames: (root) =>
    root
      .descendants('call_expression', 'new_expression', 'extends_clause')
      .flatMap((call) => namesUsedIn(call, NODE_TYPES)),

  entryOf({ main }, files) {
    if (languageOf(main)) return resolveFile(main, files);
    const manifest = parseJsonc(readIfPossible(files, posix.join(main, 'package.json')) ?? '{}');
    return [...selectStrings(manifest, 'main'), 'index']
      .map((name) => resolveFile(resolvePath(main, name), files))
      .concat(resolveFile(main, files))
      .find((file) => file !== undefined && languageOf(file) === TYPESCRIPT_FILES);
  },

  start(entry, interpreter) {
    const at = { interpreter, span: { file: entry, start: 0, end: 0 } };
    const exports = loadFile(entry, at);
    // Pulumi calls a program's only export, if that is a function.
    const main = exports.kind === 'module' ? exports.scope.variables.get('default')?.state : exports;
    if (main?.kind === 'function' && main.definition.parameters.length === 0)
      callWith(main, [], at, { isAwaited: true });
  },
});
