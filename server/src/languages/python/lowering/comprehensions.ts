import type { Expression, Statement } from '../../../evaluator/api';
import { assign, intrinsic, newDict, newList, opaque, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { addItem } from '../runtime/lists';
import { toSet } from '../runtime/sets';
import { toIterator } from '../runtime/values';
import { lowerBroken, lowerIterable, lowerPart } from './expressions';
import { lowerTarget, namesIn } from './targets';

export function lowerComprehension(node: Syntax): Expression {
  const { span, type } = node;
  const [body, first, ...others] = node.children;
  if (!body || !first || node.children.some(({ isBroken }) => isBroken)) return lowerBroken(node);
  const clauses = [first, ...others];
  const result = variable('%result', span);
  const source = variable('%source', first.span);
  const isDict = type === 'dictionary_comprehension';

  const key = lowerPart(body.field('key'), body);
  const add = isDict
    ? assign({ kind: 'index', target: result, key, span }, lowerPart(body.field('value'), body))
    : intrinsic(addItem, [result, lowerPart(body, node)], span);
  const loops = clauses.reduceRight((inner: Statement, clause): Statement => {
    if (clause.type === 'if_clause')
      return { kind: 'if', test: lowerPart(clause.children[0], clause), then: [inner], otherwise: [] };
    const from = clause === first ? source : lowerIterable(clause.field('right'), clause);
    return { kind: 'each', target: lowerTarget(clause.field('left') ?? clause), source: from, body: [inner] };
  }, add);

  // The first source is evaluated outside, and all turns share the variables.
  const names = clauses.flatMap((clause) => namesIn(clause.field('left')));
  const start = [
    assign(source, lowerIterable(first.field('right'), first), 'block'),
    ...names.map((name) => assign(variable(name, span), opaque(span), 'block')),
    assign(
      result,
      intrinsic((call) => (isDict ? newDict(call) : newList(call, [])), [], span),
      'block',
    ),
  ];
  const made: Expression = { kind: 'sequence', body: [...start, loops], result, span };
  if (type === 'generator_expression') return intrinsic(toIterator, [made], span);
  return type === 'set_comprehension' ? intrinsic(toSet, [made], span) : made;
}
