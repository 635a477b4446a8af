import type { Call, RuntimeValue, Scope } from '../../../evaluator/api';
import { evaluate, nothing, opaque, stringOf, unknownBecause, valuesOf } from '../../../evaluator/api';
import { newGap } from '../../../model/value';

/** Makes the variables that the running function does not have yet. */
export function declareLocals(call: Call): RuntimeValue {
  for (const name of namesOf(call)) ensure(call.scope.owner, name, call);
  return nothing(call.span);
}

/** `global` */
export function shareGlobals(call: Call): RuntimeValue {
  const module = moduleScope(call.scope);
  for (const name of namesOf(call)) share(name, module, call);
  return nothing(call.span);
}

/** `nonlocal` */
export function shareOuter(call: Call): RuntimeValue {
  const { parent } = call.scope.owner;
  for (const name of namesOf(call)) {
    const cell = parent?.find(name);
    if (cell) call.scope.owner.variables.set(name, cell);
    else if (parent) share(name, parent.owner, call);
  }
  return nothing(call.span);
}

/** `exec` and `globals()` can reach any variable of the module. */
export function forgetGlobals({ scope, span }: Call): RuntimeValue {
  const module = moduleScope(scope);
  const names = [...module.variables.keys()].filter((name) => !/^(__|%)/.test(name));
  return evaluate(opaque(span, names), module);
}

function namesOf(call: Call): string[] {
  return valuesOf(call).flatMap((value) => stringOf(value) ?? []);
}

function moduleScope(scope: Scope): Scope {
  return scope.parent ? moduleScope(scope.parent) : scope;
}

function ensure(scope: Scope, name: string, { span }: Call): void {
  if (!scope.variables.has(name)) scope.declare(name, unknownBecause(newGap('invalid', span)));
}

function share(name: string, from: Scope, call: Call): void {
  ensure(from, name, call);
  const cell = from.variables.get(name);
  if (cell) call.scope.owner.variables.set(name, cell);
}
