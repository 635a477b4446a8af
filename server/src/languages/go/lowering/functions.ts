import type { Call, Expression, Parameter, RuntimeValue, Statement } from '../../../evaluator/api';
import { assign, intrinsic, opaque, valuesOf, variable } from '../../../evaluator/api';
import type { Syntax } from '../../code/syntax';
import { typeOfArgument } from '../runtime/assertions';
import { dereference, pointerToNew } from '../runtime/pointers';
import { newContext } from '../runtime/pulumi';
import { copyOf } from '../runtime/types';
import { statementsIn } from './errors';
import { lowerBroken } from './expressions';
import { lowerStatements } from './statements';
import { storedAs, zeroValue } from './types';

/** A parameter or a result. */
export interface Variable {
  readonly name?: Syntax;
  readonly type?: Syntax;
  readonly isVariadic?: boolean;
}

export function lowerFunction(node: Syntax, name?: string): Expression {
  const { span } = node;
  const [receiver] = variablesIn(node.field('receiver'));
  const parameters = variablesIn(node.field('parameters'));
  const results = variablesIn(node.field('result'));
  const block = node.field('body');
  const canFollow = block && !(block.text.includes('goto') && block.descendants('goto_statement').length > 0);
  const body: Statement[] = [
    ...(receiver?.name ? [receive(receiver.name, receiver.type)] : []),
    ...variablesIn(node.field('type_parameters')).flatMap((one) => infer(one, parameters)),
    ...parameters.flatMap(prepare),
    ...results.flatMap(({ name, type }) =>
      name ? assign(variable(name.text, span), zeroValue(type, name.span), 'block') : [],
    ),
    ...(canFollow
      ? lowerStatements(statementsIn(block), { results })
      : [{ kind: 'return', value: lowerBroken(node) } as const]),
  ];
  const definition = {
    span,
    name,
    receiver: receiver && (receiver.name?.text ?? '_'),
    replacesReceiver: receiver?.type?.type === 'pointer_type',
    parameters: parameters.map((one) => lowerParameter(one, node)),
    body,
  };
  return { kind: 'function', definition, span };
}

export function variablesIn(list: Syntax | undefined): Variable[] {
  if (!list?.type.endsWith('parameter_list')) return list ? [{ type: list }] : [];
  return list.children.flatMap((declaration): Variable[] => {
    const names = declaration.fields('name');
    const type = declaration.field('type');
    const isVariadic = declaration.has('...');
    return names.length > 0 ? names.map((name) => ({ name, type, isVariadic })) : [{ type, isVariadic }];
  });
}

function lowerParameter({ name, isVariadic }: Variable, { span }: Syntax): Parameter {
  return {
    target: variable(name?.text ?? '_', span),
    fallback: opaque(span),
    rest: isVariadic ? 'positional' : undefined,
  };
}

function infer({ name }: Variable, parameters: readonly Variable[]): Statement[] {
  const argument = parameters.findLast(({ type, isVariadic }) => !isVariadic && type?.text === name?.text)?.name;
  if (!name || !argument) return [];
  const type = intrinsic(typeOfArgument, [variable(argument.text, name.span)], name.span);
  return [assign(variable(name.text, name.span), type, 'block')];
}

/** There is only one context, even in a function that nobody calls. */
function prepare({ name, type, isVariadic }: Variable): Statement[] {
  if (!name || isVariadic) return [];
  const self = variable(name.text, name.span);
  const value = type?.text === '*pulumi.Context' ? intrinsic(newContext, [], name.span) : storedAs(type, self);
  return value === self ? [] : [assign(self, value)];
}

/** A method is bound to the struct itself, and gets a pointer to it or a copy of it. */
function receive({ text, span }: Syntax, type: Syntax | undefined): Statement {
  const self = variable(text, span);
  const adapt = (call: Call): RuntimeValue => {
    const [given] = valuesOf(call);
    if (type?.type !== 'pointer_type') return copyOf(dereference(given, call), call);
    return given?.kind === 'pointer' ? given : pointerToNew(dereference(given, call), call);
  };
  return assign(self, intrinsic(adapt, [self], span));
}
