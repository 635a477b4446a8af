import { callUnknown } from '../../../evaluator/calls';
import {
  contains,
  entriesOf,
  exactItems,
  itemsOf,
  newDict,
  newList,
  slotsOf,
  update,
} from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  type Datum,
  nothing,
  numberOf,
  present,
  type Site,
  stringOf,
  unknownFrom,
  valuesOf,
  verdict,
} from '../../../evaluator/data';
import { readFile, readJson, readYaml } from '../../code/data-files';
import { decodeInto, type Format } from './decode';
import { pulumiFunction } from './pulumi';
import { TEXT_FUNCTIONS } from './text';
import { conform, tupleOf } from './types';

/** Functions that only look at their arguments. */
const HARMLESS = /^(fmt\.[FS]?[Pp]rint|(log|log\/slog|errors|strings|strconv|math)\.)|\.Marshal(Indent)?$/;

const FUNCTIONS = new Map(
  Object.entries<Builtin['run']>({
    ...TEXT_FUNCTIONS,
    'errors.New': (call) => present(call),
    'fmt.Errorf': (call) => present(call),
    'os.Getenv': (call) => present(call),
    'math.Ceil': onFloats(Math.ceil),
    'math.Floor': onFloats(Math.floor),
    'math.Max': onFloats(Math.max),
    'math.Min': onFloats(Math.min),
    'math.Round': onFloats((value) => Math.sign(value) * Math.round(Math.abs(value))),
    'slices.Contains'(call) {
      const [list, wanted] = valuesOf(call);
      return verdict(list && wanted && contains(list, wanted, call), call);
    },
    'slices.Clone': (call) => clone(call.args[0]?.value, call),
    'maps.Clone': (call) => clone(call.args[0]?.value, call),
    'maps.Keys'(call) {
      const { items, open } = entriesOf(call.args[0]?.value ?? unknownFrom(call), call, (key) => key);
      return newList(call, items, open);
    },
    'maps.Copy'(call) {
      const [target, source] = valuesOf(call);
      if (target?.kind !== 'dict' || !source) return callUnknown(call);
      update(target, call, (slots) => slots.spread(slotsOf(source, call), call.span));
      return nothing(call.span);
    },
    'slices.Sort': (call) => sort(call.args[0]?.value, call),
    'sort.Strings': (call) => sort(call.args[0]?.value, call),
    'slices.Sorted': (call) => sort(clone(call.args[0]?.value, call), call),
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

function clone(source: Datum | undefined, at: Site): Datum | undefined {
  if (source?.kind === 'dict')
    return newDict(at, source.cell.state.slots, source.cell.state.open, { zero: source.zero });
  return source?.kind === 'list' ? newList(at, itemsOf(source, at).items, source.cell.state.open) : source;
}

function sort(list: Datum | undefined, call: Call): Datum | undefined {
  const items = exactItems(list, call);
  if (list?.kind !== 'list' || !items?.every(({ value }) => stringOf(value) !== undefined)) return callUnknown(call);
  const bytes = (datum: Datum): Buffer => Buffer.from(stringOf(datum) ?? '');
  call.machine.write(list.cell, {
    ...list.cell.state,
    items: items.toSorted((a, b) => bytes(a.value).compare(bytes(b.value))),
  });
  return list;
}

function readBytes(call: Call): Datum | undefined {
  const text = readFile(call.args[0]?.value, call);
  return text && tupleOf(call, text, nothing(call.span));
}

function unmarshal(read: (text: Datum | undefined, at: Site) => Datum | undefined, format: Format): Builtin['run'] {
  return (call) => {
    const [text, pointer] = valuesOf(call);
    const data = read(text, call);
    decodeInto(pointer, data, format, call);
    return data && nothing(call.span);
  };
}
