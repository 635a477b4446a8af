import type { Answer, Call, Primitive, RuntimeValue } from '../../../evaluator/api';
import { blur, computedIfKnown, unknownFrom, valuesOf } from '../../../evaluator/api';
import { type Basic, declareType, resolve, tupleOf, typeOf, type TypeSyntax, zeroOf } from './types';

/** Whether an interface value holds this type. Only the types that decoding gives are told apart. */
export function holdsType(syntax: TypeSyntax, value: RuntimeValue): Answer {
  if (value.kind === 'nothing') return typeOf(value) && typeOf(value)?.kind !== 'interface' ? undefined : false;
  if (syntax.kind === 'named' || syntax.kind === 'interface' || syntax.kind === 'unknown') return undefined;
  if (value.kind === 'scalar') return value.member ? undefined : basicTypeOf(value) === syntax.kind;
  const own = typeOf(value);
  if (!own || !('element' in own)) return undefined;
  if (own.kind !== syntax.kind || !('element' in syntax)) return false;
  return own.element.kind === 'interface' && syntax.element.kind === 'interface' ? true : undefined;
}

/** `value, ok := operand.(T)` */
export function assertChecked(syntax: TypeSyntax, call: Call): RuntimeValue {
  const [operand = unknownFrom(call)] = valuesOf(call);
  const answer = holdsType(syntax, operand);
  const value = answer === false ? zeroOf(resolve(syntax, call.scope), call) : answer ? operand : blur(operand, call);
  return tupleOf(call, value, computedIfKnown(answer, call));
}

/** What a type parameter stands for, given an argument of that type. */
export function typeOfArgument(call: Call): RuntimeValue | undefined {
  const [argument] = valuesOf(call);
  return argument?.kind === 'scalar' ? declareType({ kind: basicTypeOf(argument) }, call.scope, call) : undefined;
}

function basicTypeOf({ value, isFloat }: Primitive): Basic {
  if (typeof value === 'number') return isFloat === true || !Number.isInteger(value) ? 'float' : 'int';
  return typeof value === 'string' ? 'string' : 'bool';
}
