import { type FieldPattern, type Pattern, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { lowerExpression, lowerKey, lowerPart } from './expressions';

export function lowerPattern(node: Syntax): Pattern {
  const inner = (child: Syntax | undefined): Pattern => (child ? lowerPattern(child) : lowerPart(child, node));
  switch (node.type) {
    case 'shorthand_property_identifier_pattern':
      return variable(node.text, node.span);
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return { kind: 'default', target: inner(node.field('left')), value: lowerPart(node.field('right'), node) };
    case 'rest_pattern':
    case 'parenthesized_expression':
    case 'non_null_expression':
      return inner(node.children[0]);
    case 'array_pattern': {
      const targets = withHoles(node).map((child) => child && lowerPattern(child));
      return { kind: 'items', targets, restAt: node.child('rest_pattern') && targets.length - 1 };
    }
    case 'object_pattern': {
      const rest = node.child('rest_pattern');
      const fields = node.children
        .filter((child) => child !== rest)
        .map((child): FieldPattern => {
          const key = lowerKey(child.field('key') ?? child.field('left') ?? child);
          return { key, target: lowerPattern(child.field('value') ?? child) };
        });
      return { kind: 'fields', fields, rest: rest && lowerPattern(rest) };
    }
    default:
      return lowerExpression(node);
  }
}

/** The variables that a pattern declares. */
export function namesIn(pattern: Pattern | undefined): string[] {
  if (pattern?.kind === 'name') return [pattern.name];
  if (pattern?.kind === 'default') return namesIn(pattern.target);
  if (pattern?.kind === 'items') return pattern.targets.flatMap(namesIn);
  return pattern?.kind === 'fields'
    ? [...pattern.fields.map(({ target }) => target), pattern.rest].flatMap(namesIn)
    : [];
}

/** `[, b]` skips an item, which only the commas show. */
function withHoles({ children, span, text }: Syntax): (Syntax | undefined)[] {
  let end = span.start;
  return children.flatMap((child, index) => {
    const gap = text.slice(end - span.start, child.span.start - span.start).replace(/\/\/.*|\/\*[^*]*\*\//g, '');
    end = child.span.end;
    const holes = gap.split(',').length - (index === 0 ? 1 : 2);
    return [...Array.from({ length: holes }, () => undefined), child];
  });
}
