import type { Node } from 'web-tree-sitter';
import { field, partsOf, scalarOf } from '../../code/editing/nodes';
import { collectBindings, resolveName, type SdkBinding, type SdkPath } from '../../code/editing/sdk';
import { NODE_TYPES } from '../node-types';
import { sdkPathOf } from '../sdk';

/** What `import` and `require` bind, and the constants that stand for parts of that. */
export function importsOf(root: Node): SdkBinding[] {
  const statements = root.descendantsOfType(['import_statement', 'import_alias', 'variable_declarator']);
  return collectBindings(statements, NODE_TYPES, (node, earlier) => {
    if (node.type === 'import_statement') return imported(node);
    if (node.type === 'variable_declarator') return bound(field(node, 'name'), pathOf(field(node, 'value'), earlier));
    const [name, value] = partsOf(node);
    return bound(name, pathOf(value, earlier));
  });
}

function modulePath(specifier: Node | undefined): SdkPath | undefined {
  return specifier && sdkPathOf(String(scalarOf(specifier)));
}

function imported(statement: Node): SdkBinding[] {
  const [clause] = partsOf(statement);
  const path = modulePath(field(statement, 'source') ?? field(clause, 'source'));
  if (!path) return [];
  return partsOf(clause).flatMap((part) => {
    if (part.type !== 'named_imports') return bound(part.type === 'namespace_import' ? partsOf(part)[0] : part, path);
    return partsOf(part).flatMap((specifier) => {
      const name = field(specifier, 'name');
      return bound(field(specifier, 'alias') ?? name, name?.text === 'default' ? path : [...path, name?.text ?? '']);
    });
  });
}

function pathOf(node: Node | undefined, bindings: readonly SdkBinding[]): SdkPath | undefined {
  switch (node?.type) {
    case 'identifier':
    case 'nested_identifier':
      return resolveName(bindings, node.text);
    case 'member_expression': {
      const object = pathOf(field(node, 'object'), bindings);
      return object && [...object, field(node, 'property')?.text ?? ''];
    }
    case 'call_expression': {
      const loads = /^(require|import)$/.test(field(node, 'function')?.text ?? '');
      return loads ? modulePath(partsOf(field(node, 'arguments'))[0]) : undefined;
    }
    case 'await_expression':
    case 'parenthesized_expression':
    case 'as_expression':
      return pathOf(partsOf(node)[0], bindings);
    default:
      return undefined;
  }
}

function bound(pattern: Node | undefined, path: SdkPath | undefined): SdkBinding[] {
  if (!pattern || !path) return [];
  if (pattern.type.includes('identifier')) return [{ local: pattern.text, path }];
  if (pattern.type !== 'object_pattern') return [];
  return partsOf(pattern).flatMap((part) =>
    bound(field(part, 'value') ?? part, [...path, (field(part, 'key') ?? part).text]),
  );
}
