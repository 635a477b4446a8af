import type { Expression, Statement } from '../../../evaluator/api';
import { assign, intrinsic, literal, memberOf, opaque, variable } from '../../../evaluator/api';
import type { Span } from '../../../model/span';
import type { Syntax } from '../../code/syntax';
import { isInstance } from '../runtime/classes';
import { isSequenceOf, slice } from '../runtime/lists';
import { asTuple } from '../runtime/values';
import { lowerExpression, lowerPart, none, operation } from './expressions';
import { lowerNumber } from './literals';
import { lowerStatements } from './statements';

/** A chain of `if`s, whose tests also bind what the patterns capture. */
export function lowerMatch(node: Syntax): Statement {
  const { span } = node;
  const subject = variable('%subject', span);
  const elements = node.fields('subject').map((one) => ({ value: lowerExpression(one) }));
  const value = node.has(',') ? intrinsic(asTuple, [{ kind: 'list', elements, span }], span) : elements[0]?.value;
  const chain = (node.field('body')?.children ?? []).reduceRight((otherwise: Statement[], clause): Statement[] => {
    const guard = clause.field('guard');
    const patterns = clause.children.filter(({ type }) => type === 'case_pattern');
    const fits = clause.has(',') ? sequenceTest(patterns, subject) : testOf(patterns[0] ?? clause, clause, subject);
    const test = allOf(guard ? [fits, lowerPart(guard.children[0], guard)] : [fits], clause.span);
    const then = lowerStatements(clause.field('consequence')?.children ?? []);
    return [{ kind: 'if', test: clause.isBroken ? opaque(clause.span) : test, then, otherwise }];
  }, []);
  return { kind: 'block', body: [assign(subject, (!node.isBroken && value) || opaque(span), 'block'), ...chain] };
}

function testOf(pattern: Syntax, parent: Syntax, subject: Expression): Expression {
  const { span, children } = pattern;
  const [first, second] = children;
  const inner = (child: Syntax | undefined, value = subject): Expression =>
    child ? testOf(child, pattern, value) : literal(true, span);
  switch (pattern.type) {
    case 'case_pattern':
      return inner(first);
    case 'as_pattern':
      return allOf([inner(first), capture(second, subject)], span);
    case 'union_pattern':
      return children
        .map((child) => inner(child))
        .reduceRight((right, left) => ({ kind: 'or', left, right, span }), literal(pattern.has('_'), span));
    case 'dotted_name':
      return second ? operation('==', subject, dotted(pattern), span) : capture(first, subject);
    case 'none':
    case 'true':
    case 'false':
      return operation('is', subject, lowerExpression(pattern), span);
    case 'integer':
    case 'float': {
      const before = parent.text.slice(0, span.start - parent.span.start).trimEnd();
      return operation('==', subject, lowerNumber(pattern, before.endsWith('-') ? pattern : undefined), span);
    }
    case 'string':
    case 'concatenated_string':
      return operation('==', subject, lowerExpression(pattern), span);
    case 'tuple_pattern':
    case 'list_pattern':
      return first && pattern.text.startsWith('(') && !pattern.has(',')
        ? inner(first)
        : sequenceTest(children, subject);
    case 'dict_pattern': {
      const values = pattern.fields('value');
      const entries = pattern.fields('key').flatMap((node, index) => {
        const key = node.type === 'string' ? lowerExpression(node) : opaque(span);
        return [
          operation('in', key, subject, span),
          inner(values[index], { kind: 'index', target: subject, key, span }),
        ];
      });
      const rest = capture(pattern.child('splat_pattern')?.children[0], opaque(span));
      return allOf([intrinsic(isInstance, [subject, variable('dict', span)], span), ...entries, rest], span);
    }
    case 'class_pattern': {
      const attributes = children.slice(1).map((child) => {
        const keyword = child.child('keyword_pattern');
        const [name, value] = keyword?.children ?? [];
        if (!keyword || !name) return inner(child, opaque(span));
        return value ? testOf(value, keyword, memberOf(subject, name.text, span)) : literal(true, span);
      });
      return allOf([intrinsic(isInstance, [subject, dotted(first ?? pattern)], span), ...attributes], span);
    }
    default:
      return opaque(span);
  }
}

function sequenceTest(patterns: readonly Syntax[], subject: Expression): Expression {
  const { span } = subject;
  const starAt = patterns.findIndex((pattern) => pattern.child('splat_pattern'));
  const items = patterns.map((pattern, index) => {
    const fromEnd = index - patterns.length;
    if (index === starAt) {
      const bounds = [literal(index, span), fromEnd === -1 ? none(span) : literal(fromEnd + 1, span), none(span)];
      const rest = {
        kind: 'list',
        elements: [{ value: intrinsic(slice, [subject, ...bounds], span), spread: true }],
      } as const;
      return capture(pattern.children[0]?.children[0], { ...rest, span });
    }
    const key = literal(starAt >= 0 && index > starAt ? fromEnd : index, span);
    return testOf(pattern, pattern, { kind: 'index', target: subject, key, span });
  });
  const shape = [literal(patterns.length, span), literal(starAt >= 0, span)];
  return allOf([intrinsic(isSequenceOf, [subject, ...shape], span), ...items], span);
}

function capture(name: Syntax | undefined, value: Expression): Expression {
  const { span } = value;
  const body = name ? [assign(variable(name.text, name.span), value, 'function')] : [];
  return { kind: 'sequence', body, result: literal(true, span), span };
}

function dotted({ children: [first, ...rest], span }: Syntax): Expression {
  return rest.reduce((target, name) => memberOf(target, name.text, span), variable(first?.text ?? '', span));
}

function allOf(tests: readonly Expression[], span: Span): Expression {
  return tests.reduceRight((right, left) => ({ kind: 'and', left, right, span }));
}
