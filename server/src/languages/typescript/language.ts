import { posix } from 'node:path';
import { callWith } from '../../evaluator/calls';
import { readIfPossible } from '../../model/host';
import { languageOf } from '../../model/inputs';
import { resolvePath } from '../../model/paths';
import { stringAt } from '../../model/value';
import type { Language } from '../code/reader';
import { namesUsedIn } from '../code/syntax';
import { readDocuments } from '../yaml/documents';
import { lowerModule } from './lowering/modules';
import { JAVASCRIPT } from './runtime/dialect';
import { loadFile, resolveFile } from './runtime/modules';

/** TypeScript and JavaScript. */
export const TYPESCRIPT: Language = {
  grammar: 'typescript',
  dialect: JAVASCRIPT,
  lower: lowerModule,

  calledNames: (root) =>
    root
      .descendants('call_expression', 'new_expression', 'extends_clause')
      .flatMap((call) => namesUsedIn(call, 'property')),

  entryOf({ main }, files) {
    if (languageOf(main)) return resolveFile(main, files);
    const path = posix.join(main, 'package.json');
    const manifest = readDocuments({ path, text: readIfPossible(files, path) ?? '' }, 'pulumi')[0]?.root;
    return [stringAt(manifest, 'main') ?? 'index', 'index']
      .map((name) => resolveFile(resolvePath(main, name), files))
      .concat(resolveFile(main, files))
      .find((file) => file !== undefined && languageOf(file) === 'typescript');
  },

  start(entry, machine) {
    const at = { machine, span: { file: entry, start: 0, end: 0 } };
    const exports = loadFile(entry, at);
    // Pulumi calls a program's only export, if that is a function.
    const main = exports.kind === 'module' ? exports.scope.variables.get('default')?.state : exports;
    if (main?.kind === 'function' && main.definition.parameters.length === 0)
      callWith(main, [], at, { isAwaited: true });
  },
};
