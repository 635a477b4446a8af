import { callUnknown } from '../../../evaluator/calls';
import {
  type Builtin,
  type Call,
  computed,
  fromAnswer,
  nothing,
  numberOf,
  type RuntimeValue,
  type Site,
  unknownNonNull,
  valuesOf,
} from '../../../evaluator/data';
import { newGap } from '../../../model/value';
import { readFile, readJson, readYaml } from '../../code/data-files';
import { COLLECTION_FUNCTIONS } from './collections';
import { decodeInto, type TagFormat } from './decode';
import { pulumiFunction } from './pulumi';
import { TEXT_FUNCTIONS } from './text';
import { conform, traitsOf, tupleOf } from './types';

/** Functions that only look at their arguments. */
const HARMLESS = /^(fmt\.S?[Pp]rint|(log|log\/slog|errors|strings|strconv|math)\.)|\.Marshal(Indent)?$/;

const FUNCTIONS = new Map(
  Object.entries<Builtin['run']>({
    ...TEXT_FUNCTIONS,
    ...COLLECTION_FUNCTIONS,
    'errors.Is': isError,
    'fmt.Fprint': printTo,
    'fmt.Fprintf': printTo,
    'fmt.Fprintln': printTo,
    'errors.New': (call) => unknownNonNull(call),
    'fmt.Errorf': (call) => unknownNonNull(call),
    'os.Getenv': (call) => unknownNonNull(call, newGap('environment', call.span)),
    'math.Ceil': onFloats(Math.ceil),
    'math.Floor': onFloats(Math.floor),
    'math.Max': onFloats(Math.max),
    'math.Min': onFloats(Math.min),
    'math.Abs': onFloats(Math.abs),
    'math.Pow': onFloats(Math.pow),
    'math.Round': onFloats((value) => Math.sign(value) * Math.round(Math.abs(value))),
    'os.ReadFile': readBytes,
    'io/ioutil.ReadFile': readBytes,
    'encoding/json.Unmarshal': unmarshal(readJson, 'json'),
    'sigs.k8s.io/yaml.Unmarshal': unmarshal((text, at) => readYaml(text, at, 'kubectl'), 'json'),
    'gopkg.in/yaml.v2.Unmarshal': unmarshal((text, at) => readYaml(text, at, 'kubectl'), 'yaml'),
    'gopkg.in/yaml.v3.Unmarshal': unmarshal(readYaml, 'yaml'),
  }),
);

export function libraryFunction(name: string): Builtin['run'] | undefined {
  if (name.startsWith('pulumi.')) return pulumiFunction(name.slice('pulumi.'.length));
  return FUNCTIONS.get(name) ?? (HARMLESS.test(name) ? () => undefined : undefined);
}

function onFloats(run: (...numbers: number[]) => number): Builtin['run'] {
  return (call) =>
    conform({ kind: 'float' }, computed(run(...valuesOf(call).map((one) => numberOf(one) ?? NaN)), call));
}

function printTo(call: Call): RuntimeValue {
  return callUnknown({ ...call, args: call.args.slice(0, 1) });
}

function isError(call: Call): RuntimeValue {
  const [error, wanted] = valuesOf(call);
  const asksIfMissing = wanted?.kind === 'external' && wanted.name === 'pulumi.config.ErrMissingVar';
  return fromAnswer(
    error?.kind === 'nothing' ? false : (asksIfMissing && traitsOf(error).isMissingKey) || undefined,
    call,
  );
}

function readBytes(call: Call): RuntimeValue | undefined {
  const text = readFile(call.args[0]?.value, call);
  return text && tupleOf(call, text, nothing(call.span));
}

function unmarshal(
  read: (text: RuntimeValue | undefined, at: Site) => RuntimeValue | undefined,
  format: TagFormat,
): Builtin['run'] {
  return (call) => {
    const [text, pointer] = valuesOf(call);
    const data = read(text, call);
    decodeInto(pointer, data, format, call);
    return data && nothing(call.span);
  };
}
