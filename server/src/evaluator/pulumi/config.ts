import { type Scalar, toJson, type Value } from '../../model/value';
import { computed, type Datum, present, type Site, stringOf, unknownFrom } from '../data';
import { fromValue, parseJson } from '../values';
import { toSecret } from './outputs';

/** One call of a config getter. */
export interface ConfigRequest {
  /** The project's, if it is absent, nothing or empty. */
  readonly namespace?: Datum;
  readonly key?: Datum;
  /** `object` reads JSON. A function parses the text as the SDK does, and gives undefined where that fails. */
  readonly as: 'string' | 'object' | ((text: string) => Scalar | undefined);
  readonly required: boolean;
  readonly secret: boolean;
}

/** Undefined if the key is certainly not set and not required. */
export function readConfig(request: ConfigRequest, at: Site): Datum | undefined {
  const { stack } = at.machine.world;
  const key = fullKey(request, at);
  const value = key === undefined ? undefined : stack.config.get(key);
  if (!value && key !== undefined && !stack.open && !request.required) return undefined;
  if (!value && key !== undefined && !stack.open) at.machine.failure = { span: at.span };
  const datum = value ? (convert(value, request, at) ?? present(at)) : request.required ? present(at) : unknownFrom(at);
  if (!request.secret) return datum;
  const hidden = toSecret(datum, at);
  return value || request.required ? hidden : { ...hidden, present: false };
}

export function stackName(at: Site): Datum {
  return nameOrUnknown(at.machine.world.stack.name, at);
}

export function projectName(at: Site): Datum {
  return nameOrUnknown(at.machine.world.project?.name, at);
}

function nameOrUnknown(name: string | undefined, at: Site): Datum {
  return name ? computed(name, at) : { ...present(at), truth: true };
}

function fullKey({ namespace, key }: ConfigRequest, { machine }: Site): string | undefined {
  const given = !namespace || namespace.kind === 'nothing' ? '' : stringOf(namespace);
  const name = stringOf(key);
  if (given === undefined || name === undefined) return undefined;
  return `${given || (machine.world.project?.name ?? '')}:${name}`;
}

/** Every value reaches a program as text, and a structure as JSON. */
function convert(value: Value, { as }: ConfigRequest, at: Site): Datum | undefined {
  if (value.kind === 'unknown') return fromValue(value, at);
  const { origin } = value;
  if (value.kind !== 'scalar') {
    const structure = fromValue(value, at);
    const json = as === 'string' ? toJson(value) : undefined;
    if (as === 'object') return structure;
    return json === undefined ? present(at, structure) : computed(JSON.stringify(json), { ...at, span: origin });
  }
  const text = String(value.value);
  if (as === 'object') return parseJson(text, { ...at, span: origin });
  const parsed = as === 'string' ? text : as(text);
  if (parsed === undefined) return undefined;
  return { kind: 'scalar', value: parsed, written: value.written, origin, computed: value.computed };
}
