import { assign, type Expression, intrinsic, literal, type Pattern, type Statement } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { unpackable } from '../runtime/lists';
import { deleteItem } from '../runtime/operators';
import { declareLocals } from '../runtime/scopes';
import { unfollowed } from '../runtime/values';
import { lowerBroken, lowerExpression } from './expressions';

const GROUPS = ['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list'];
const SPLATS = ['list_splat_pattern', 'list_splat'];
const WRAPPERS = [...SPLATS, 'as_pattern_target', 'parenthesized_expression'];
const SCOPES = ['function_definition', 'class_definition', 'lambda'];
const BINDERS = ['assignment', 'augmented_assignment', 'for_statement', 'named_expression'];

/** What an assignment or a loop stores into. */
export function lowerTarget(node: Syntax): Pattern {
  const [only] = node.children;
  const isParenthesized = node.type === 'tuple_pattern' && !node.has(',');
  if (only && (WRAPPERS.includes(node.type) || isParenthesized)) return lowerTarget(only);
  if (isSlice(node)) return changeOf(node);
  if (!GROUPS.includes(node.type)) return lowerExpression(node);
  const restAt = node.children.findIndex(({ type }) => SPLATS.includes(type));
  return { kind: 'items', targets: node.children.map(lowerTarget), restAt: restAt < 0 ? undefined : restAt };
}

export function assignTo(node: Syntax, value: Expression): Expression {
  const target = lowerTarget(node);
  if (target.kind !== 'items' || target.restAt !== undefined) return assign(target, value, 'function');
  const count = literal(target.targets.length, value.span);
  return assign(target, intrinsic(unpackable, [value, count], value.span), 'function');
}

export function lowerDeletion(node: Syntax): Statement[] {
  if (GROUPS.includes(node.type)) return node.children.flatMap(lowerDeletion);
  if (node.type === 'identifier') return [];
  const place = isSlice(node) ? changeOf(node) : lowerExpression(node);
  return ['key' in place ? intrinsic(deleteItem, [place.target, place.key], node.span) : place];
}

export function namesIn(node: Syntax | undefined): string[] {
  if (node?.type === 'identifier') return [node.text];
  return node && [...GROUPS, ...WRAPPERS].includes(node.type) ? node.children.flatMap(namesIn) : [];
}

/** Declares what a loop or a `try` assigns, so that the evaluator tracks it from one turn or attempt to the next. */
export function hoisted(node: Syntax): Statement {
  const names = [...new Set(assignedIn(node))].map((name) => literal(name, node.span));
  return intrinsic(declareLocals, names, node.span);
}

function assignedIn(node: Syntax): string[] {
  if (SCOPES.includes(node.type)) return [];
  const own = BINDERS.includes(node.type) ? namesIn(node.children[0]) : [];
  return [...own, ...node.children.flatMap(assignedIn)];
}

function isSlice(node: Syntax): boolean {
  return node.field('subscript')?.type === 'slice';
}

/** We don't follow a write to a slice. */
function changeOf(node: Syntax): Expression {
  const list = node.field('value');
  return list ? intrinsic(unfollowed, [lowerExpression(list)], node.span) : lowerBroken(node);
}
