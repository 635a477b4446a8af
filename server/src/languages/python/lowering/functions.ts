import {
  assign,
  type Expression,
  type FunctionDefinition,
  intrinsic,
  type Parameter,
  type Statement,
  variable,
} from '../../../evaluator/ir';
import type { Syntax } from '../../code/syntax';
import { classOf } from '../runtime/classes';
import { asGenerator, asTuple, unfollowed } from '../runtime/values';
import { lowerBroken, lowerExpression, lowerPart } from './expressions';
import { lowerStatements } from './statements';

/** What a function in a class is given before its arguments. */
export type Binding = 'instance' | 'class' | 'getter';

const RESTS = new Map<string, Parameter['rest']>([
  ['list_splat_pattern', 'positional'],
  ['dictionary_splat_pattern', 'named'],
]);

export function lowerFunction(node: Syntax, binding?: Binding): Expression {
  const { span } = node;
  const [list, block] = [node.field('parameters'), node.field('body')];
  if (!block || list?.isBroken) return lowerBroken(node);
  const nodes = list?.children.filter(({ type }) => !type.endsWith('_separator')) ?? [];
  const all = nodes.map(lowerParameter);
  const receiver = binding && !all[0]?.rest ? all[0]?.name : undefined;
  const self = variable(receiver ?? '', span);

  const prologue: Statement[] = all
    .flatMap(({ rest, target }) => (rest === 'positional' && target.kind === 'name' ? target : []))
    .map((rest) => assign(rest, intrinsic(asTuple, [rest], span)));
  if (binding === 'class') prologue.push(assign(self, intrinsic(classOf, [self], span)));
  const body: Statement[] =
    node.type === 'lambda' ? [{ kind: 'return', value: lowerExpression(block) }] : lowerStatements(block.children);
  const name = node.field('name')?.text;
  const definition: FunctionDefinition = {
    span,
    // The language calls these itself.
    name: name?.startsWith('__') && name.endsWith('__') ? undefined : name,
    receiver,
    isGetter: binding === 'getter',
    needsInstance: binding === 'instance',
    parameters: receiver === undefined ? all : all.slice(1),
    body: [...prologue, ...body],
  };

  // A default is evaluated once, when the function is defined.
  const defaults = nodes.flatMap((parameter, index) => {
    const [value, fallback] = [parameter.field('value'), all[index]?.fallback];
    return value && fallback ? assign(fallback, lowerPart(value, parameter), 'block') : [];
  });
  const made: Expression = { kind: 'sequence', body: defaults, result: { kind: 'function', definition, span }, span };
  if (!binding) return yields(block) ? intrinsic(asGenerator, [made], span) : made;
  return yields(block) || receiver === undefined ? intrinsic(unfollowed, [made], span) : made;
}

/** The innermost decorator applies first. */
export function decorated(definition: Expression, decorators: readonly Syntax[]): Expression {
  return decorators.reduceRight((value: Expression, decorator): Expression => {
    const callee = lowerPart(decorator.children[0], decorator);
    return { kind: 'call', callee, elements: [{ value }], span: decorator.span };
  }, definition);
}

function lowerParameter(node: Syntax, index: number): Parameter {
  const inner = node.type === 'typed_parameter' ? (node.children[0] ?? node) : node;
  const { text, span } = inner.children[0] ?? inner;
  const fallback = node.field('value') && variable(`%default ${index}`, span);
  return { target: variable(text, span), name: text, fallback, rest: RESTS.get(inner.type) };
}

function yields({ type, children }: Syntax): boolean {
  return type === 'yield' || (type !== 'function_definition' && children.some(yields));
}
