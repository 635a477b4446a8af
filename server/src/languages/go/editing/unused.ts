import type { Node } from 'web-tree-sitter';
import type { TextEdit } from '../../../model/span';
import { lineEnd, startsLine } from '../../../model/text';
import { type ParsedSource, refuse } from '../../code/editing/editing-syntax';
import { deleteLines, rescueComments } from '../../code/editing/members';
import { field, lineage, partsOf } from '../../code/editing/nodes';
import { importNamed } from './imports';

/** A name that a function declares. */
interface Local {
  /** The name can be used from the end of this node to the end of `scope`. */
  readonly declaration: Node;
  readonly scope: Node;
}

/** A word that is neither a selected field nor a key. */
const NAME = /(?<![\p{L}\p{N}_."])[\p{L}_][\p{L}\p{N}_]*(?![\p{L}\p{N}_:"])/gu;
const SCOPE = /^(block|(for|if|\w+_switch)_statement|\w+_case|func_literal|(function|method)_declaration)$/;

/**
 * Go rejects a local variable or an import that nothing uses. Deletes the first one that the removed text was the last
 * to use, or refuses if it can't simply go.
 */
export function prune(removed: string, parse: () => ParsedSource): TextEdit[] {
  for (const name of new Set(removed.match(NAME))) {
    if (/^(_|true|false|nil)$/.test(name)) continue;
    const edits = pruneName(name, parse());
    if (edits) return edits;
  }
  return [];
}

function pruneName(name: string, source: ParsedSource): TextEdit[] | undefined {
  const locals = [...mentions(name, '(?!\\.)', source)].flatMap((node) => localAt(node) ?? []);
  const uses = locals.length > 0 ? [...mentions(name, '', source)].filter((node) => !localAt(node)) : [];
  for (const local of locals.filter(({ declaration }) => declaration.type !== 'parameter_declaration')) {
    // A second `:=` in one scope assigns to the first one's variable.
    if (locals.find(({ scope }) => scope.id === local.scope.id) !== local) continue;
    const own = uses.filter((use) => resolve(use, locals) === local);
    if (own.every(isAssigned)) return own.length > 0 ? refuse() : deleteLocal(local, source);
  }
  const spec = importNamed(source.root, name);
  if (!spec) return undefined;
  for (const use of mentions(name, '(?=\\s*\\.)', source)) if (!resolve(use, locals)) return undefined;
  const declaration = lineage(spec).find(({ type }) => type === 'import_declaration');
  return deleteAlone(declaration?.descendantsOfType('import_spec').length === 1 ? declaration : spec, source);
}

/** Searches the text, which is far quicker than visiting each node. */
function* mentions(name: string, lookahead: string, { root, text }: ParsedSource): Generator<Node> {
  for (const { index } of text.matchAll(new RegExp(`(?<!\\w)${name}(?!\\w)${lookahead}`, 'g'))) {
    const node = root.namedDescendantForIndex(index, index + name.length);
    if (node && /^(package_)?identifier$/.test(node.type) && node.text === name) yield node;
  }
}

function localAt(name: Node): Local | undefined {
  const { parent } = name;
  const isListed = parent?.type === 'expression_list' && field(parent.parent, 'left')?.id === parent.id;
  const declaration = isListed ? parent.parent : parent;
  const declares = isListed
    ? declaration?.children.some(({ type }) => type === ':=')
    : /^(var_spec|parameter_declaration)$/.test(declaration?.type ?? '');
  const scope = declares ? lineage(declaration).find(({ type }) => SCOPE.test(type)) : undefined;
  return declaration && scope ? { declaration, scope } : undefined;
}

/** The first declaration in the innermost scope that has one before the use. */
function resolve({ startIndex }: Node, locals: readonly Local[]): Local | undefined {
  return locals
    .filter(({ declaration, scope }) => declaration.endIndex <= startIndex && startIndex < scope.endIndex)
    .sort((a, b) => b.scope.startIndex - a.scope.startIndex)[0];
}

function isAssigned({ parent }: Node): boolean {
  const statement = parent?.parent;
  return field(statement, 'operator')?.text === '=' && field(statement, 'left')?.id === parent?.id;
}

/** A call may do more than give a value: `config.Require` also checks that the key is set. */
function deleteLocal({ declaration, scope }: Local, source: ParsedSource): TextEdit[] {
  const statement = declaration.type === 'var_spec' ? declaration.parent : declaration;
  const names = [...partsOf(field(declaration, 'left')), ...declaration.childrenForFieldName('name')];
  const isPlain = declaration.descendantsOfType('call_expression').length === 0 && !declaration.text.includes('<-');
  const isStatement = /^(short_)?var_declaration$/.test(statement?.type ?? '') && /block|case/.test(scope.type);
  return statement && isStatement && isPlain && names.length === 1 ? deleteAlone(statement, source) : refuse();
}

function deleteAlone(node: Node, source: ParsedSource): TextEdit[] {
  const { text } = source;
  const { startIndex, endIndex } = node;
  const isAlone = startsLine(text, startIndex) && /^\s*(\/\/|$)/.test(text.slice(endIndex, lineEnd(text, endIndex)));
  return isAlone ? [...rescueComments(node, source), deleteLines(text, startIndex, endIndex)] : refuse();
}
