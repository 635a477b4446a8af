import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { lineBreakOf } from '../../../model/text';
import type { ParsedSource } from '../../code/editing/editing-syntax';
import { field, inserting, partsOf } from '../../code/editing/nodes';
import { collectBindings, resolveName, type SdkBinding } from '../../code/editing/sdk';
import { NODE_TYPES } from '../node-types';
import { sdkPathOf } from '../sdk';

const IMPORTS = ['import_statement', 'import_from_statement'];

/** What imports bind, and the names that are assigned parts of that. */
export function importsOf(root: Node): SdkBinding[] {
  return collectBindings(root.descendantsOfType([...IMPORTS, 'assignment']), NODE_TYPES, (node, earlier) => {
    if (node.type !== 'assignment') return imported(node);
    const name = field(node, 'left');
    const value = field(node, 'right');
    const path = value?.type === 'attribute' ? resolveName(earlier, value.text) : undefined;
    return name && path ? [{ local: name.text, path }] : [];
  });
}

function imported(statement: Node): SdkBinding[] {
  const from = field(statement, 'module_name');
  return partsOf(statement)
    .filter(({ id }) => id !== from?.id)
    .flatMap((part) => {
      const alias = field(part, 'alias')?.text;
      const name = part.type === 'wildcard_import' ? '' : (field(part, 'name') ?? part).text;
      // `import a.b` binds `a`.
      const bound = from || alias ? name : (name.split('.')[0] ?? '');
      const path = sdkPathOf([from?.text, bound].filter(Boolean).join('.'));
      return path ? [{ local: alias ?? bound, path }] : [];
    });
}

export function pulumiImport(source: ParsedSource): TextEdit[] {
  if (source.imports().some(({ local }) => local === 'pulumi')) return [];
  const statements = source.root.descendantsOfType(IMPORTS);
  const first = statements.find(({ text }) => text.includes('pulumi'));
  if (!first) return [];
  const indent = source.text.slice(first.startIndex - first.startPosition.column, first.startIndex);
  return [inserting(first.startIndex, `import pulumi${lineBreakOf(source.text)}${indent.replace(/[^ \t]/g, '')}`)];
}
