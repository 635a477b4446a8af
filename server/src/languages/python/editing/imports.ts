import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { lineBreakOf } from '../../../model/text';
import type { ParsedSource } from '../../code/editing/editing-syntax';
import { field, inserting, partsOf } from '../../code/editing/nodes';
import { type SdkBinding, resolveName, type SdkPath } from '../../code/editing/sdk';

const IMPORTS = ['import_statement', 'import_from_statement'];

/** What imports bind, and the names that are assigned parts of that. */
export function importsOf(root: Node): SdkBinding[] {
  const bindings: SdkBinding[] = [];
  for (const node of root.descendantsOfType([...IMPORTS, 'assignment'])) {
    if (node.type !== 'assignment') bindings.push(...imported(node));
    else {
      const [name, value] = [field(node, 'left'), field(node, 'right')];
      const path = value?.type === 'attribute' ? resolveName(bindings, value.text) : undefined;
      if (name && path) bindings.push({ local: name.text, path });
    }
  }
  return bindings;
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
      const path = modulePath([from?.text, bound].filter(Boolean).join('.'));
      return path ? [{ local: alias ?? bound, path }] : [];
    });
}

function modulePath(dotted: string): SdkPath | undefined {
  const [top = '', ...rest] = dotted.split('.');
  return /^pulumi(_|$)/.test(top) ? [top.replace('pulumi_', '').replaceAll('_', '-'), ...rest] : undefined;
}

export function pulumiImport(source: ParsedSource): TextEdit[] {
  if (source.imports().some(({ local }) => local === 'pulumi')) return [];
  const statements = source.root.descendantsOfType(IMPORTS);
  const first = statements.find(({ text }) => text.includes('pulumi'));
  if (!first) return [];
  const indent = source.text.slice(first.startIndex - first.startPosition.column, first.startIndex);
  return [inserting(first.startIndex, `import pulumi${lineBreakOf(source.text)}${indent.replace(/[^ \t]/g, '')}`)];
}
