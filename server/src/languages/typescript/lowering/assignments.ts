import { assign, type Expression, isAccess, literal, variable, withPlace } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { lowerPart, operation, SHORT_CIRCUITS } from './expressions';
import { lowerPattern } from './patterns';

/** `target = value`. In `a[k] = f()`, `a` and `k` are evaluated before `f` can change them. */
export function lowerAssignment(node: Syntax): Expression {
  const left = node.field('left');
  const value = lowerPart(node.field('right'), node, (left?.field('property') ?? left)?.text);
  if (!left) return value;
  const target = lowerPattern(left);
  return isAccess(target) ? withPlace(target, (place) => assign(place, value)) : assign(target, value);
}

/** `place += value` */
export function lowerCompoundAssignment(node: Syntax): Expression {
  const operator = node.tokens[0]?.slice(0, -1) ?? '';
  const value = lowerPart(node.field('right'), node);
  return withPlace(lowerPart(node.field('left'), node), (place) =>
    SHORT_CIRCUITS.has(operator)
      ? operation(operator, place, assign(place, value), node)
      : assign(place, operation(operator, place, value, node)),
  );
}

/** `place++` and `--place` */
export function lowerUpdate(node: Syntax): Expression {
  const { span } = node;
  const old = variable('%old', span);
  const next = operation(node.has('++') ? '+' : '-', old, literal(1, span), node);
  return withPlace(lowerPart(node.field('argument'), node), (place) => {
    const isPrefix = span.start < place.span.start;
    return {
      kind: 'sequence',
      body: [assign(old, place, 'block'), assign(place, next)],
      result: isPrefix ? next : old,
      span,
    };
  });
}
