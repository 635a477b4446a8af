import { libraryObject } from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  fromAnswer,
  nothing,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { isNothing, not } from '../../../evaluator/logic';
import { type ConfigRequest, readConfig } from '../../../evaluator/pulumi/config';
import { toSecret } from '../../../evaluator/pulumi/outputs';
import type { Scalar } from '../../../model/value';
import { decodeInto } from './decode';
import { parseBoolean, parseFloat64, parseInteger } from './text';
import { type Basic, convert, tupleOf, withTraits } from './types';

const GETTER = /^(Get|Require|Try)(Secret)?(Bool|Int|Float64|Object)?$/;

const READINGS: Readonly<Record<string, readonly [ConfigRequest['as'], Basic, zero: string | number | boolean]>> = {
  '': ['string', 'string', ''],
  Bool: [parseBoolean, 'bool', false],
  Int: [parseInteger, 'int', 0],
  Float64: [parseFloat64, 'float', 0],
};

/** `ctx.GetConfig` */
export function rawConfig(call: Call): RuntimeValue {
  const found = readConfig(
    { ...placeOf(call.args[0]?.value, call), as: 'string', required: false, secret: false },
    call,
  );
  return tupleOf(call, found ?? computed('', call), fromAnswer(found ? not(isNothing(found)) : false, call));
}

/** A function of the SDK's `config` package. */
export function configFunction(name: string): Builtin['run'] | undefined {
  if (name === 'New') return newConfig;
  if (!GETTER.test(name)) return undefined;
  return (call) => {
    const [, key, target] = valuesOf(call);
    return get(name, placeOf(key, call), target, call);
  };
}

/** A key may start with its namespace. */
function placeOf(key: RuntimeValue | undefined, at: Site): Pick<ConfigRequest, 'namespace' | 'key'> {
  const [, namespace, rest = ''] = /^([^:]*):(.*)$/.exec(stringOf(key) ?? '') ?? [];
  return namespace === undefined ? { key } : { namespace: computed(namespace, at), key: computed(rest, at) };
}

function newConfig(call: Call): RuntimeValue {
  const namespace = call.args[1]?.value;
  return libraryObject(call, (name) =>
    GETTER.test(name) ? (use) => get(name, { namespace, key: use.args[0]?.value }, use.args[1]?.value, use) : undefined,
  );
}

/** `Get` gives the zero value for a key that is not set, and `Try` an error too. An object goes into `target`. */
function get(
  name: string,
  place: Pick<ConfigRequest, 'namespace' | 'key'>,
  target: RuntimeValue | undefined,
  call: Call,
): RuntimeValue {
  const [, verb, secret, type = ''] = GETTER.exec(name) ?? [];
  const [as = 'object', kind, zero] = READINGS[type] ?? [];
  const required = verb === 'Require' || (verb === 'Try' && call.mustSucceed === true);
  const found = readConfig(
    { ...place, as: verb === 'Get' ? leniently(as, zero) : as, required, secret: secret !== undefined },
    call,
  );
  const isSure = found ? isNothing(found) === false : verb !== 'Try';
  const error = isSure
    ? nothing(call.span)
    : found
      ? unknownFrom(call)
      : withTraits(unknownNonNull(call), { isMissingKey: true });
  if (kind === undefined || zero === undefined) {
    if (found) decodeInto(target, found, 'json', call);
    if (!secret) return error;
    return verb === 'Require' ? toSecret(undefined, call) : tupleOf(call, toSecret(undefined, call), error);
  }
  const value = secret
    ? toSecret(undefined, call)
    : (convert({ kind }, found ?? computed(zero, call), call) ?? unknownNonNull(call));
  return verb === 'Try' ? tupleOf(call, value, error) : value;
}

/** `Get` gives the zero value for text that can't be parsed. Versions of the SDK differ on what looks like a number. */
function leniently(as: ConfigRequest['as'], zero: Scalar | undefined): ConfigRequest['as'] {
  if (typeof as !== 'function') return as;
  return (text) =>
    as(text) ?? (zero === false || /^[a-z]/i.test(text.replace(/^(inf|nan|true)/i, '0')) ? zero : undefined);
}
