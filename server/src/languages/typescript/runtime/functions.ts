import type { Closure, RuntimeValue, Site } from '../../../evaluator/api';
import { builtin, callUnknown, callWith, invoke, later, unknownFrom, valuesOf } from '../../../evaluator/api';

/** `await` changes nothing, so a promise stands for its value, and any known value has a promise's methods. */
export function promiseMember(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  if (target.kind === 'unknown' || (name !== 'then' && name !== 'catch' && name !== 'finally')) return undefined;
  return builtin((call) => {
    const [callback = unknownFrom(call)] = valuesOf(call);
    if (name === 'catch') return target;
    const run = (): RuntimeValue => callWith(callback, name === 'then' ? [target] : [], call, { isAwaited: true });
    const result = call.isAwaited ? run() : later(call, run);
    return name === 'then' ? result : target;
  }, at);
}

/** `call` and `bind` */
export function functionMember(target: Closure, name: string, at: Site): RuntimeValue | undefined {
  if (name !== 'call' && name !== 'bind') return undefined;
  return builtin((call) => {
    const [self, ...args] = call.args;
    const bound = { ...target, self: self?.value };
    if (name === 'call') return invoke(bound, { ...call, args });
    return args.length === 0 && !call.open ? bound : callUnknown(call, target);
  }, at);
}
