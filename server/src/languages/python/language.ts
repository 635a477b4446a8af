import { posix } from 'node:path';
import { readIfPossible } from '../../model/host';
import type { Language } from '../code/reader';
import { namesUsedIn, useOf } from '../code/syntax';
import { closeBrackets } from './brackets';
import { lowerStatements } from './lowering/statements';
import { DIALECT } from './runtime/dialect';
import { runMain } from './runtime/modules';

export const PYTHON: Language = {
  grammar: 'python',
  dialect: DIALECT,
  mend: closeBrackets,
  lower: (root) => lowerStatements(root.type === 'ERROR' ? [root] : root.children),
  start: runMain,

  calledNames: (root) =>
    root.descendants('call', 'decorator', 'class_definition').flatMap((node) => {
      if (node.type !== 'class_definition') return namesUsedIn(node, 'attribute');
      return node.field('superclasses')?.children.flatMap((parent) => useOf(parent, 'attribute')) ?? [];
    }),

  entryOf: ({ main }, files) =>
    (main.endsWith('.py') ? [main] : [posix.join(main, '__main__.py'), `${main}.py`]).find(
      (file) => readIfPossible(files, file) !== undefined,
    ),
};
