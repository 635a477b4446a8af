import { recordOf } from '../../../evaluator/collections';
import {
  builtin,
  type Builtin,
  type Call,
  computed,
  type Datum,
  nothing,
  present,
  stringOf,
  unknownFrom,
  valuesOf,
} from '../../../evaluator/data';
import { isNothing } from '../../../evaluator/logic';
import { type ConfigRequest, readConfig } from '../../../evaluator/pulumi/config';
import { toSecret } from '../../../evaluator/pulumi/outputs';
import { decodeInto } from './decode';
import { parseBoolean, parseInteger } from './text';
import { type Basic, convert, tupleOf } from './types';

const GETTER = /^(Get|Require|Try)(Secret)?(Bool|Int|Float64|Object)?$/;

const READINGS: Readonly<Record<string, readonly [ConfigRequest['as'], Basic, zero: string | number | boolean]>> = {
  '': ['string', 'string', ''],
  Bool: [parseBoolean, 'bool', false],
  Int: [parseInteger, 'int', 0],
  Float64: [(text) => (/^-?\d{1,15}(\.\d{1,15})?$/.test(text) ? Number(text) : undefined), 'float', 0],
};

/** A function of the SDK's `config` package. */
export function configFunction(name: string): Builtin['run'] | undefined {
  if (name === 'New') return newConfig;
  if (!GETTER.test(name)) return undefined;
  return (call) => {
    const [, key, target] = valuesOf(call);
    const [, namespace, rest] = /^([^:]*):(.*)$/.exec(stringOf(key) ?? '') ?? [];
    if (namespace === undefined) return get(name, { key }, target, call);
    return get(name, { namespace: computed(namespace, call), key: computed(rest ?? '', call) }, target, call);
  };
}

function newConfig(call: Call): Datum {
  const namespace = call.args[1]?.value;
  return {
    ...recordOf(call, {}, true),
    methods: (name, at) =>
      GETTER.test(name)
        ? builtin((use) => get(name, { namespace, key: use.args[0]?.value }, use.args[1]?.value, use), at)
        : undefined,
  };
}

/** `Get` gives the zero value for a key that is not set, and `Try` an error too. An object goes into `target`. */
function get(
  name: string,
  place: Pick<ConfigRequest, 'namespace' | 'key'>,
  target: Datum | undefined,
  call: Call,
): Datum {
  const [, verb, secret, type = ''] = GETTER.exec(name) ?? [];
  const [as = 'object', kind, zero] = READINGS[type] ?? [];
  const required = verb === 'Require' || (verb === 'Try' && call.mustSucceed === true);
  const found = readConfig({ ...place, as, required, secret: secret !== undefined }, call);
  const isSure = found ? isNothing(found) === false : verb !== 'Try';
  const error = isSure ? nothing(call.span) : found ? unknownFrom(call) : present(call);
  if (kind === undefined || zero === undefined) {
    if (found) decodeInto(target, found, 'json', call);
    if (!secret) return error;
    return verb === 'Require' ? toSecret(undefined, call) : tupleOf(call, toSecret(undefined, call), error);
  }
  const value = secret
    ? toSecret(undefined, call)
    : (convert({ kind }, found ?? computed(zero, call), call) ?? present(call));
  return verb === 'Try' ? tupleOf(call, value, error) : value;
}
