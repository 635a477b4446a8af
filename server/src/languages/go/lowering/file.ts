import { posix } from 'node:path';
import { assign, computed, dataFiles, intrinsic, type Statement, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { declareLater, importPackage, INIT } from '../runtime/packages';
import { lowerSpecifications, lowerTypeDeclaration, type Specification } from './assignments';
import { stringValue } from './expressions';
import { lowerFunction, variablesIn } from './functions';
import { lowerError } from './statements';
import { baseName } from './types';

const EMBED = /\/\/go:embed[ \t]+([^\r\n]*)\s*(var\s*)?$/;

/** A file's declarations. They run in a scope of the file's own, which holds its imports. */
export function lowerFile(root: Syntax): Statement[] {
  const declarations = root.children.flatMap((node) => (node.type === 'ERROR' ? [...node.children, node] : node));
  return declarations.flatMap((node) => lowerDeclaration(node, root));
}

function lowerDeclaration(node: Syntax, root: Syntax): Statement[] {
  const { span } = node;
  const name = node.field('name')?.text ?? '';
  const declare = (variableName: string, functionName?: string): Statement[] => [
    assign(variable(variableName, span), lowerFunction(node, functionName), 'function'),
  ];
  const later = (names: readonly string[], statements: readonly Statement[]): Statement =>
    intrinsic((call) => declareLater(names, statements, call), [], span);
  switch (node.type) {
    case 'import_declaration':
      return node.descendants('import_spec').map(lowerImport);
    case 'type_declaration':
      return lowerTypeDeclaration(node, 'function');
    case 'function_declaration':
      if (name === 'init') return declare(`${INIT}${span.file}:${span.start}`);
      return declare(name, name === 'main' ? undefined : name);
    case 'method_declaration':
      return declare(`${baseName(variablesIn(node.field('receiver'))[0]?.type)}.${name}`, name);
    case 'var_declaration':
    case 'const_declaration':
      return lowerSpecifications(node, 'function').map((one) =>
        later(one.names, [embedded(one, root) ?? one.statement]),
      );
    case 'ERROR':
      return [
        later([`${span.file}:${span.start}`], [{ kind: 'block', body: lowerError(node, { results: [] }).slice(-1) }]),
      ];
    default:
      return [];
  }
}

function lowerImport(node: Syntax): Statement {
  const path = stringValue(node.field('path') ?? node) ?? '';
  const alias = node.field('name')?.text;
  return intrinsic((call) => importPackage(path, alias, call), [], node.span);
}

/** A variable that a `go:embed` comment fills with a file. */
function embedded({ node, names: [name = '_'] }: Specification, root: Syntax): Statement | undefined {
  const { span } = node;
  const end = span.start - root.span.start;
  const file = EMBED.exec(root.text.slice(Math.max(end - 300, 0), end))?.[1]?.trim();
  if (file === undefined) return undefined;
  const path = posix.join(posix.dirname(span.file), file);
  return assign(
    variable(name, span),
    intrinsic((call) => dataFiles.readFile(computed(path, call), call), [], span),
    'function',
  );
}
