import { exactItems, listOf, recordOf } from '../../../evaluator/collections';
import {
  type Builtin,
  builtin,
  type Call,
  computed,
  type External,
  nothing,
  type RuntimeValue,
  type Site,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { type ConfigRequest, projectName, readConfig, stackName } from '../../../evaluator/pulumi/config';
import { applyOutput, isOutput, mapOutput, toOutput, toSecret, unknownOutput } from '../../../evaluator/pulumi/outputs';
import {
  declareComponent,
  declareResource,
  mergeOptions,
  registerTransform,
} from '../../../evaluator/pulumi/resources';
import { toPlain } from '../../../evaluator/values';
import { joinTexts } from './operators';

const GETTER = /^(get|require)(Secret)?(Boolean|Number|Object)?$/;

const PARSERS: Readonly<Record<string, ConfigRequest['as']>> = {
  Boolean: (text) => (text === 'true' || text === 'false' ? text === 'true' : undefined),
  Number: (text) => (Number.isFinite(parseFloat(text)) ? parseFloat(text) : undefined),
  Object: 'object',
};

export const PULUMI_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
  'pulumi.Config'(call) {
    const [namespace] = valuesOf(call);
    const config = recordOf(call, { name: namespace ?? projectName(call) });
    return { ...config, methods: (name, at) => configMember(namespace, name, at) };
  },
  'pulumi.getStack': stackName,
  'pulumi.runtime.getStack': stackName,
  'pulumi.getProject': projectName,
  'pulumi.runtime.getProject': projectName,
  'pulumi.output': lift,
  'pulumi.Output.create': lift,
  'pulumi.all': lift,
  'pulumi.unsecret': lift,
  'pulumi.secret': (call) => toSecret(call.args[0]?.value, call),
  'pulumi.concat': (call) => concatenateOutputs(valuesOf(call), call),
  'pulumi.interpolate'(call) {
    const [texts, ...values] = valuesOf(call);
    const parts = exactItems(texts, call)?.flatMap(({ value }, index) => [value, ...values.slice(index, index + 1)]);
    return parts && concatenateOutputs(parts, call);
  },
  'pulumi.jsonStringify': (call) =>
    mapOutput(call.args[0]?.value ?? unknownNonNull(call), call, (value) => {
      const plain = call.args.length === 1 ? toPlain(value, call) : undefined;
      return plain === undefined ? unknownNonNull(call) : computed(JSON.stringify(plain), call);
    }),
  'pulumi.mergeOptions': (call) => mergeOptions(valuesOf(call), call),
  'pulumi.ComponentResource': (call) => declareComponent(call.args[3]?.value, call),
  'pulumi.StackReference': (call) => declareComponent(undefined, call),
  'pulumi.runtime.registerStackTransformation': registerTransform,
  'pulumi.runtime.registerResourceTransform': registerTransform,
  'pulumi.runtime.registerStackTransform': registerTransform,
};

export function callSdk(callee: External, call: Call): RuntimeValue | undefined {
  const [name, args, options] = call.args;
  const last = callee.name.slice(callee.name.lastIndexOf('.') + 1);
  if (/^[A-Z]/.test(last)) return declareResource(callee, { name, args, options }, call);
  if (last === 'get') return declareComponent(undefined, call);
  return last.endsWith('Output') ? unknownOutput(call) : undefined;
}

function configMember(namespace: RuntimeValue | undefined, name: string, at: Site): RuntimeValue | undefined {
  const [, verb, secret, type = ''] = GETTER.exec(name) ?? [];
  if (!verb) return undefined;
  const request = { namespace, as: PARSERS[type] ?? 'string', required: verb === 'require', secret: Boolean(secret) };
  return builtin((call) => readConfig({ ...request, key: call.args[0]?.value }, call) ?? nothing(call.span), at);
}

export function outputMember(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  if (name !== 'apply' || !isOutput(target)) return undefined;
  return builtin((call) => applyOutput(target, call.args[0]?.value, call), at);
}

function lift(call: Call): RuntimeValue {
  return toOutput(call.args[0]?.value ?? nothing(call.span), call);
}

function concatenateOutputs(parts: readonly RuntimeValue[], at: Site): RuntimeValue {
  return mapOutput(listOf(at, parts), at, (resolved) => {
    const values = exactItems(resolved, at)?.map(({ value }) => value);
    return values ? joinTexts(values, '', at) : unknownNonNull(at);
  });
}
