import { posix } from 'node:path';
import { callUnknown } from '../../../evaluator/calls';
import {
  type Builtin,
  type Call,
  computed,
  type Datum,
  present,
  stringOf,
  valuesOf,
  verdict,
} from '../../../evaluator/data';
import { truthOf } from '../../../evaluator/logic';
import { toPlain } from '../../../evaluator/values';
import { resolvePath } from '../../../model/paths';
import { readAllYaml, readFile, readJson, readYaml } from '../../code/data-files';
import { importModule } from './modules';
import { OBJECT_FUNCTIONS } from './objects';
import { concatenate } from './operators';
import { PULUMI_FUNCTIONS } from './pulumi';
import { runPure } from './strings';

/** Functions that only look at their arguments. */
const HARMLESS =
  /^(console\.|pulumi\.log\.|(util\.(inspect|format)|assert(\.\w+)?|Error|(js-)?yaml\.(dump|stringify))$)/;

const PURE: Readonly<Record<string, (...args: never[]) => unknown>> = {
  'Math.abs': Math.abs,
  'Math.ceil': Math.ceil,
  'Math.floor': Math.floor,
  'Math.max': Math.max,
  'Math.min': Math.min,
  'Math.pow': Math.pow,
  'Math.round': Math.round,
  'Math.sqrt': Math.sqrt,
  'Math.trunc': Math.trunc,
  'Number.isFinite': Number.isFinite,
  'Number.isInteger': Number.isInteger,
  'Number.isNaN': Number.isNaN,
  'Number.parseFloat': parseFloat,
  'Number.parseInt': parseInt,
  isNaN,
  parseFloat,
  parseInt,
  'path.basename': (path: string, suffix?: string) => posix.basename(path, suffix),
  'path.dirname': (path: string) => posix.dirname(path),
  'path.join': (...paths: string[]) => posix.join(...paths),
  'url.fileURLToPath': (url: string) => url.replace(/^file:\/\//, ''),
};

const FUNCTIONS = new Map(
  Object.entries<Builtin['run']>({
    ...Object.fromEntries(
      Object.entries(PURE).map(([name, run]) => [
        name,
        (call: Call) => runPure(run, undefined, call) ?? present(call, ...valuesOf(call)),
      ]),
    ),
    ...OBJECT_FUNCTIONS,
    ...PULUMI_FUNCTIONS,
    require: importModule,
    Number: (call) =>
      runPure(Number, undefined, { ...call, args: call.args.slice(0, 1) }) ?? present(call, ...valuesOf(call)),
    String: (call) => concatenate({ ...call, args: call.args.slice(0, 1) }),
    Boolean: (call) => verdict(call.args[0] ? truthOf(call.args[0].value, call) : false, call),
    // `await` is transparent, so a promise stands for its value.
    'Promise.all': ({ args }) => args[0]?.value,
    'Promise.resolve': ({ args }) => args[0]?.value,
    'JSON.parse': (call) => (call.args.length === 1 ? readJson(call.args[0]?.value, call) : callUnknown(call)),
    'JSON.stringify'(call) {
      const [value] = valuesOf(call);
      if (value?.kind === 'nothing' && !value.isNull) return value;
      const plain = value && call.args.length === 1 ? toPlain(value, call) : undefined;
      return plain === undefined ? present(call, value) : computed(JSON.stringify(plain), call);
    },
    'process.cwd': (call) => computed(call.machine.world.directory, call),
    'path.resolve'(call) {
      const paths = valuesOf(call).map(stringOf);
      const isKnown = paths.every((path) => path !== undefined);
      return isKnown ? computed(paths.reduce(resolvePath, call.machine.world.directory), call) : undefined;
    },
    'fs.readFileSync': readText,
    'fs.promises.readFile': readText,
    'fs.existsSync': (call) => verdict(readText(call) && true, call),
    'yaml.parse': parseYaml,
    'js-yaml.load': parseYaml,
    'js-yaml.safeLoad': parseYaml,
    'js-yaml.loadAll': (call) => (call.args.length === 1 ? readAllYaml(call.args[0]?.value, call) : callUnknown(call)),
  }),
);

export function libraryFunction(name: string): Builtin['run'] | undefined {
  return FUNCTIONS.get(name) ?? (HARMLESS.test(name) ? () => undefined : undefined);
}

function readText(call: Call): Datum | undefined {
  return readFile(call.args[0]?.value, call);
}

function parseYaml(call: Call): Datum | undefined {
  return readYaml(call.args[0]?.value, call);
}
