import { posix } from 'node:path';
import { callWith } from '../../evaluator/calls';
import { readIfPossible } from '../../model/host';
import type { Language } from '../code/reader';
import { namesUsedIn } from '../code/syntax';
import { lowerFile } from './lowering/file';
import { GO_DIALECT } from './runtime/dialect';
import { loadPackage, sourceFilesIn } from './runtime/packages';

export const GO: Language = {
  grammar: 'go',
  dialect: GO_DIALECT,
  lower: lowerFile,
  calledNames: (root) => root.descendants('call_expression').flatMap((call) => namesUsedIn(call, 'field')),

  entryOf({ main }, files) {
    const candidates = main.endsWith('.go') ? [main] : sourceFilesIn(main, files);
    return candidates.find((file) => /\bfunc\s+main\s*\(/.test(readIfPossible(files, file) ?? ''));
  },

  start(entry, machine) {
    const at = { machine, span: { file: entry, start: 0, end: 0 } };
    const module = loadPackage(posix.dirname(entry), at, entry);
    const main = module.kind === 'module' ? module.scope.variables.get('main')?.state : undefined;
    if (main) callWith(main, [], at, { mustSucceed: true });
  },
};
