import type { Expression, Property, Statement } from '../../../evaluator/api';
import { assign, constant, intrinsic, literal, nothing, opaque, switchOf, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { keysOf, stillHasKey, withNames } from '../runtime/objects';
import { hoist } from '../runtime/operators';
import { lowerBroken, lowerExpression, lowerKey, lowerPart, nameOf } from './expressions';
import { lowerClass, lowerFunction } from './functions';
import { lowerExport, lowerImport, lowerNamespace } from './modules';
import { lowerPattern, namesIn } from './patterns';

const JUMPS = ['break_statement', 'return_statement', 'continue_statement', 'throw_statement'];

/** The body of a function or module, with its `var`s declared first. */
export function lowerBody(node: Syntax): Statement[] {
  const declared = hoistedNames(node).map((name) => intrinsic(hoist, [literal(name, node.span)], node.span));
  return [...declared, ...lowerStatements(node.children)];
}

/** Imports and function declarations take effect before the rest, and a list of exports after it. */
export function lowerStatements(nodes: readonly Syntax[]): Statement[] {
  const rank = (node: Syntax): number => {
    if ((node.field('declaration') ?? node).type === 'function_declaration') return 0;
    if (node.type === 'import_statement') return 1;
    return node.child('export_clause') && !node.field('source') ? 3 : 2;
  };
  return nodes.toSorted((a, b) => rank(a) - rank(b)).flatMap((node) => lowerStatement(node));
}

export function lowerStatement(node: Syntax | undefined, label?: string): Statement[] {
  if (!node) return [];
  const { span } = node;
  const declare = (value: Expression): Statement[] => [
    assign(variable(nameOf(node.field('name')), span), value, 'block'),
  ];
  switch (node.type) {
    case 'expression_statement':
      return node.children.flatMap(lowerEffect);
    case 'lexical_declaration':
    case 'variable_declaration':
      return node.children.flatMap((declarator) => lowerDeclarator(declarator, node));
    case 'function_declaration':
    case 'generator_function_declaration':
      return declare(lowerFunction(node));
    case 'class_declaration':
    case 'abstract_class_declaration':
      return declare(lowerClass(node));
    case 'enum_declaration':
      return declare(lowerEnum(node));
    case 'internal_module':
    case 'module':
      return lowerNamespace(node);
    case 'import_statement':
    case 'import_alias':
      return lowerImport(node);
    case 'export_statement':
      return lowerExport(node);
    case 'statement_block':
      return [{ kind: 'block', body: lowerStatements(node.children), label }];
    case 'labeled_statement':
      return lowerStatement(node.field('body'), node.field('label')?.text);
    case 'if_statement': {
      const then = lowerStatement(node.field('consequence'));
      const otherwise = lowerStatement(node.field('alternative')?.children[0]);
      const choice = { kind: 'if', test: lowerTest(node), then, otherwise } as const;
      return [label === undefined ? choice : { kind: 'block', body: [choice], label }];
    }
    case 'switch_statement':
      return [lowerSwitch(node, label)];
    case 'for_in_statement':
    case 'for_statement':
    case 'while_statement':
    case 'do_statement':
      return [lowerLoop(node, label)];
    case 'break_statement':
    case 'continue_statement':
      return [{ kind: node.has('break') ? 'break' : 'continue', label: node.field('label')?.text }];
    case 'return_statement': {
      const [value] = node.children;
      return [
        {
          kind: 'return',
          value: node.isBroken ? opaque(span) : value ? lowerExpression(value) : constant(nothing(span)),
        },
      ];
    }
    case 'throw_statement':
      return [{ kind: 'throw' }];
    case 'try_statement':
      return [lowerTry(node)];
    case 'with_statement':
      return [lowerBroken(node)];
    case 'ERROR':
      return lowerError(node);
    default:
      return [];
  }
}

function lowerEffect(node: Syntax): Statement[] {
  if (node.type === 'internal_module' || node.type === 'ERROR') return lowerStatement(node);
  return node.field('function')?.text === 'process.exit' ? [{ kind: 'throw' }] : [lowerExpression(node)];
}

/** What parsed inside a broken stretch may be in the body of something that did not, so it only may run. */
function lowerError(node: Syntax): Statement[] {
  const isWhole = ({ type }: Syntax): boolean =>
    /_(statement|declaration)$|^new_expression$/.test(type) && !JUMPS.includes(type);
  const then = node.children
    .filter(isWhole)
    .flatMap((child) => (child.type === 'new_expression' ? [lowerExpression(child)] : lowerStatement(child)));
  const fragments = node.children.filter((child) => !isWhole(child)).map(lowerBroken);
  return [...fragments, { kind: 'if', test: opaque(node.span), then, otherwise: [] }];
}

function lowerDeclarator(node: Syntax, declaration: Syntax): Statement[] {
  const name = node.field('name');
  const value = node.field('value');
  if (node.type === 'ERROR' || !name) return lowerError(node);
  const isVar = declaration.has('var');
  const given = value && lowerExpression(value, name.text);
  const isBroken = node.isBroken || declaration.isBroken;
  const result: Expression | undefined = isBroken
    ? { kind: 'sequence', body: given ? [given] : [], result: opaque(node.span), span: node.span }
    : given;
  if (!result && isVar) return [];
  return [assign(lowerPattern(name), result ?? constant(nothing(node.span)), isVar ? 'function' : 'block')];
}

function hoistedNames(node: Syntax): string[] {
  return node.children.flatMap((child) => {
    if (child.type !== 'variable_declaration')
      return /_(statement|block|clause|body|case|default)$/.test(child.type) ? hoistedNames(child) : [];
    return child.children.flatMap((declarator) => namesIn(lowerPattern(declarator.field('name') ?? declarator)));
  });
}

function lowerEnum(node: Syntax): Expression {
  const { span } = node;
  const members = node.field('body')?.children ?? [];
  const previous = variable('%previous', span);
  const next: Expression = { kind: 'binary', operator: '+', left: previous, right: literal(1, span), span };
  const properties = members.map((member): Property => {
    const key = member.field('name') ?? member;
    const given = member.field('value');
    const value = assign(variable(nameOf(key), span), given ? lowerExpression(given) : next, 'block');
    return { key: lowerKey(key), value: assign(previous, value) };
  });
  const body = [assign(previous, literal(-1, span), 'block')];
  return { kind: 'sequence', body, result: intrinsic(withNames, [{ kind: 'dict', properties, span }], span), span };
}

function lowerTest(node: Syntax): Expression {
  const condition = node.field('condition');
  if (node.isBroken) return opaque(node.span);
  if (!condition || condition.type === 'empty_statement') return literal(true, node.span);
  const isWrapped = condition.type === 'parenthesized_expression' && !condition.isBroken;
  return lowerPart(isWrapped ? condition.children[0] : condition, node);
}

function lowerSwitch(node: Syntax, label?: string): Statement {
  const subject = variable('%subject', node.span);
  const cases = (node.field('body')?.children ?? []).map((clause) => {
    const value = clause.field('value');
    const body = clause.fields('body');
    const test: Expression | undefined = value
      ? { kind: 'binary', operator: '===', left: subject, right: lowerExpression(value), span: value.span }
      : clause.type === 'ERROR'
        ? lowerBroken(clause)
        : undefined;
    return { test, body: lowerStatements(body), fallsThrough: !JUMPS.includes(body.at(-1)?.type ?? '') };
  });
  return switchOf([assign(subject, lowerPart(node.field('value'), node), 'block')], cases, label);
}

function lowerLoop(node: Syntax, label?: string): Statement {
  const { span } = node;
  const body = lowerStatement(node.field('body'));
  if (node.type === 'for_in_statement') {
    const right = lowerPart(node.field('right'), node);
    const declares = node.has('var') ? 'function' : node.has('let') || node.has('const') ? 'block' : undefined;
    const target = lowerPattern(node.field('left') ?? node);
    if (!node.has('in')) return { kind: 'each', target, declares, source: right, body, label };
    const object = variable('%object', right.span);
    const key = variable('%key', right.span);
    const test = intrinsic(stillHasKey, [object, key], right.span);
    const turn = { kind: 'if', test, then: [assign(target, key, declares), ...body], otherwise: [] } as const;
    const source = intrinsic(keysOf, [object], right.span);
    const loop = { kind: 'each', target: key, declares: 'block', source, body: [turn], label } as const;
    return { kind: 'block', body: [assign(object, right, 'block'), loop] };
  }
  const test = lowerTest(node);
  if (node.type === 'do_statement') {
    const isFirst = variable('%first', span);
    const update = [assign(isFirst, literal(false, span))];
    const loop = {
      kind: 'while',
      test: { kind: 'or', left: isFirst, right: test, span },
      body,
      update,
      label,
    } as const;
    return { kind: 'block', body: [assign(isFirst, literal(true, span), 'block'), loop] };
  }
  const initializer = node.field('initializer');
  const start = initializer?.type.endsWith('_expression')
    ? [lowerExpression(initializer)]
    : lowerStatement(initializer);
  const perTurn = start.flatMap((one) =>
    one.kind === 'assign' && one.declares === 'block' ? namesIn(one.target) : [],
  );
  const update = node.fields('increment').map((increment) => lowerExpression(increment));
  return { kind: 'block', body: [...start, { kind: 'while', test, body, update, perTurn, label }] };
}

function lowerTry(node: Syntax): Statement {
  const handler = node.field('handler');
  const error = handler?.field('parameter');
  const caught = error ? [assign(lowerPattern(error), opaque(error.span), 'block')] : [];
  return {
    kind: 'try',
    span: node.span,
    body: lowerStatement(node.field('body')),
    handlers: handler ? [[{ kind: 'block', body: [...caught, ...lowerStatement(handler.field('body'))] }]] : [],
    finalizer: lowerStatement(node.field('finalizer')?.field('body')),
  };
}
