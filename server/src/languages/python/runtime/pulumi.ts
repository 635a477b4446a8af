import { exactItems, listOf, newDict, NO_ENTRIES, recordOf } from '../../../evaluator/collections';
import {
  builtin,
  type Call,
  type Dict,
  type DictEntry,
  type External,
  type Item,
  itemAt,
  nothing,
  type RuntimeValue,
  type Site,
  stringOf,
  unknownFrom,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { gapAt } from '../../../evaluator/gaps';
import { isNothing } from '../../../evaluator/logic';
import { type ConfigRequest, projectName, readConfig, stackName } from '../../../evaluator/pulumi/config';
import { applyOutput, isOutput, mapOutput, toOutput, toSecret, unknownOutput } from '../../../evaluator/pulumi/outputs';
import {
  declareComponent,
  declareResource,
  mergeOptions,
  registerTransform,
  type ResourceInputs,
} from '../../../evaluator/pulumi/resources';
import { gather } from './dicts';
import { joinTexts } from './format';
import { parseFloating, parseInteger } from './numbers';
import { formatCall } from './strings';
import { argument, type Functions, hasKeywords, isNone, taking } from './values';

const GETTER = /^(get|require)(_secret)?(?:_(bool|int|float|object))?$/;

const PARSERS: Readonly<Record<string, ConfigRequest['as']>> = {
  bool: (text) => (/^([Tt]rue|[Ff]alse)$/.test(text) ? text.endsWith('rue') : undefined),
  int: parseInteger,
  float: parseFloating,
  object: 'object',
};

export const PULUMI_FUNCTIONS: Functions = {
  'pulumi.Config': taking('name', (call, namespace) => {
    const config = recordOf(call, { name: namespace && !isNone(namespace) ? namespace : projectName(call) });
    return { ...config, methods: (name, at) => configMember(namespace, name, at) };
  }),
  'pulumi.get_stack': stackName,
  'pulumi.get_project': projectName,
  'pulumi.Output.from_input': taking('val', (at, value) => value && toOutput(value, at)),
  'pulumi.Output.secret': (call) => toSecret(argument(call, 0, 'val')?.value, call),
  'pulumi.Output.all': (call) => toOutput(hasKeywords(call) ? gather(call) : listOf(call, valuesOf(call)), call),
  'pulumi.Output.concat': (call) => whenResolved(call, (resolved) => joinTexts(valuesOf(resolved), '', call)),
  'pulumi.Output.format': (call) =>
    whenResolved(call, (resolved) => {
      const template = stringOf(resolved.args[0]?.value);
      return template === undefined ? undefined : formatCall(template, { ...resolved, args: resolved.args.slice(1) });
    }),
  'pulumi.ResourceOptions'(call) {
    const entries = new Map(call.named?.entries);
    const [parent, ...others] = call.args;
    if (parent) entries.set('parent', { ...parent, key: parent.span });
    // Merging never lets None override a value.
    for (const [name, { value }] of entries) if (isNone(value)) entries.delete(name);
    const named = { ...NO_ENTRIES, entries, open: others.length > 0 ? gapAt(call) : (call.named?.open ?? false) };
    return asRecord(gather({ ...call, args: [], named }), 'options');
  },
  'pulumi.ResourceOptions.merge': taking('opts1 opts2', (at, first, second) => merged(first, second, at)),
  'pulumi.ComponentResource': (call) => declareComponent(argument(call, 3, 'opts')?.value, call),
  'pulumi.ComponentResource.__init__'(call) {
    const [self] = valuesOf(call);
    if (self?.kind === 'dict') self.base = declareComponent(argument(call, 4, 'opts')?.value, call);
    return nothing(call.span);
  },
  'pulumi.StackReference': (call) => declareComponent(undefined, call),
  'pulumi.runtime.register_stack_transformation': registerTransform,
  'pulumi.runtime.register_resource_transform': registerTransform,
  'pulumi.runtime.register_stack_transform': registerTransform,
};

export function callSdk(callee: External, call: Call): RuntimeValue | undefined {
  const last = callee.name.slice(callee.name.lastIndexOf('.') + 1);
  if (last.endsWith('ArgsDict')) return gather(call);
  // We don't know the order of the parameters.
  if (last.endsWith('Args'))
    return call.args.length > 0 ? unknownNonNull(call) : asRecord(gather(withStrictKeywords(call)), 'args');
  if (/^[A-Z]/.test(last)) return declareResource(callee, inputsOf(withStrictKeywords(call)), call);
  if (last === 'get') return declareComponent(undefined, call);
  return last.endsWith('_output') ? unknownOutput(call) : undefined;
}

export function outputMember(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  if (name !== 'apply' || !isOutput(target)) return undefined;
  return builtin((call) => applyOutput(target, argument(call, 0, 'func')?.value, call), at);
}

export function optionsMember(options: Dict, name: string, at: Site): RuntimeValue | undefined {
  return name === 'merge'
    ? builtin(
        taking('opts2', (call, other) => merged(options, other, call)),
        at,
      )
    : undefined;
}

/** A dict may have camelCase keys, but a keyword in that case raises a TypeError. */
function withStrictKeywords(call: Call): Call {
  if (!call.named) return call;
  const entries = Array.from(
    call.named.entries,
    ([name, entry]) => [name, !entry.via && /[A-Z]/.test(name) ? { ...entry, misspelt: true } : entry] as const,
  );
  return { ...call, named: { ...call.named, entries: new Map(entries) } };
}

/** A constructor takes a name, and then either keywords and options, or one Args object and options. */
function inputsOf(call: Call): ResourceInputs {
  const keywords = new Map(call.named?.entries);
  const take = (key: string): DictEntry | undefined => {
    const entry = keywords.get(key);
    keywords.delete(key);
    return entry;
  };
  const [name, args, options, field] = ['resource_name', 'args', 'opts', 'resource_name_'].map(take);
  if (field) keywords.set('resource_name', field);
  const [first = name, second, third] = call.args;
  const isOpen = [call.open, call.named?.open].find(Boolean) ?? false;
  const unknown = itemAt(call, unknownFrom(call, isOpen, second?.value));

  const isOptions = second && (isNone(second.value) || flavorOf(second.value) === 'options' || keywords.size > 0);
  const whole = args ?? (isOptions ? undefined : second);
  const mayHideOptions = isOpen || (second && whole === second && second.value.kind !== 'dict');
  const span = call.argumentsSpan ?? call.span;
  const gathered: Item = { value: newDict(call, keywords, isOpen, { origin: span, computed: false }), span };
  return {
    name: first,
    args: whole ?? gathered,
    options: options ?? (isOptions ? second : third) ?? (mayHideOptions ? unknown : undefined),
  };
}

function flavorOf(value: RuntimeValue): string | undefined {
  if (value.kind === 'either') return value.options.map(flavorOf).find(Boolean);
  return value.kind === 'dict' ? value.flavor : undefined;
}

/** What was not given reads as None. */
function asRecord(dict: Dict, flavor: string): Dict {
  return { ...dict, isRecord: true, flavor, zero: ({ span }) => nothing(span) };
}

function merged(first: RuntimeValue | undefined, second: RuntimeValue | undefined, at: Site): RuntimeValue | undefined {
  const options = first && second && mergeOptions([first, second], at);
  return options?.kind === 'dict' ? asRecord(options, 'options') : undefined;
}

function configMember(namespace: RuntimeValue | undefined, name: string, at: Site): RuntimeValue | undefined {
  const [, verb, secret, type = ''] = GETTER.exec(name) ?? [];
  if (!verb) return undefined;
  const request = { namespace, as: PARSERS[type] ?? 'string', required: verb === 'require', secret: Boolean(secret) };
  return builtin((call) => {
    const value = readConfig({ ...request, key: argument(call, 0, 'key')?.value }, call);
    const given = argument(call, 1, 'default');
    const isSure = given ? !given.maybe : !call.open && !call.named?.open;
    const fallback = isSure ? (given?.value ?? nothing(call.span)) : unknownFrom(call);
    const hidden = secret && !isNone(fallback) ? toSecret(fallback, call) : fallback;
    if (!value) return hidden;
    if (value.kind === 'unknown' && isNothing(fallback) === false) return { ...value, nonNull: true };
    return value.kind === 'scalar' && /^(int|float)$/.test(type) ? { ...value, isFloat: type === 'float' } : value;
  }, at);
}

/** An Output that is computed from a call's arguments once all are resolved. */
function whenResolved(call: Call, run: (resolved: Call) => RuntimeValue | undefined): RuntimeValue {
  const all = listOf(call, [gather({ ...call, args: [] }), ...valuesOf(call)]);
  return mapOutput(all, call, (resolved) => {
    const [keywords, ...args] = exactItems(resolved, call) ?? [];
    const named = keywords?.value.kind === 'dict' ? keywords.value.cell.state : undefined;
    return (named && run({ ...call, args, named })) ?? unknownNonNull(call);
  });
}
