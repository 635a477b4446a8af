import { posix } from 'node:path';
import { callUnknown } from '../../../evaluator/calls';
import { exactItems, libraryObject, listOf } from '../../../evaluator/collections';
import {
  type Builtin,
  type Call,
  computed,
  type Datum,
  present,
  type Site,
  stringOf,
  valuesOf,
  verdict,
} from '../../../evaluator/data';
import { getMember } from '../../../evaluator/members';
import { resolvePath } from '../../../model/paths';
import { readAllYaml, readFile, readFolder, readYaml } from '../../code/data-files';

/** Node's files, and the YAML libraries. */
export const FILE_FUNCTIONS: Readonly<Record<string, Builtin['run']>> = {
  'process.cwd': (call) => computed(call.machine.world.directory, call),
  'path.resolve'(call) {
    const paths = valuesOf(call).map(stringOf);
    const isKnown = paths.every((path) => path !== undefined);
    return isKnown ? computed(paths.reduce(resolvePath, call.machine.world.directory), call) : undefined;
  },
  // A file's URL stands for its path.
  URL(call) {
    const [path, base] = valuesOf(call).map(stringOf);
    if (path === undefined || /[:%?#]/.test(path) || !base?.startsWith('file://')) return undefined;
    return computed(resolvePath(posix.dirname(base.slice('file://'.length)), path), call);
  },
  'Buffer.from'(call) {
    const [text, encoding] = valuesOf(call);
    if (stringOf(text) === undefined || !text || !isUtf8(encoding)) return present(call, text);
    return libraryObject(call, (name) => (name === 'toString' ? (use) => encode(text, use) : undefined));
  },
  'fs.readFileSync': readText,
  'fs.promises.readFile': readText,
  'fs.existsSync': (call) => verdict(readFile(call.args[0]?.value, call) && true, call),
  'fs.readdirSync': (call) => (call.args.length === 1 ? readFolder(call.args[0]?.value, call) : undefined),
  'yaml.parse': parseYaml,
  'yaml.parseAllDocuments'(call) {
    const documents = exactItems(readAllYaml(call.args[0]?.value, call), call);
    return (
      documents &&
      listOf(
        call,
        documents.map(({ value }) => yamlDocument(value, call)),
      )
    );
  },
  'js-yaml.load': parseYaml,
  'js-yaml.safeLoad': parseYaml,
  'js-yaml.loadAll': (call) => (call.args.length === 1 ? readAllYaml(call.args[0]?.value, call) : callUnknown(call)),
};

/** A buffer's `toString`. As UTF-8, the text of a file stays tied to it. */
export function encode(text: Datum, call: Call): Datum {
  return encodeAs(text, call.args[0]?.value, call);
}

function encodeAs(text: Datum, encoding: Datum | undefined, at: Site): Datum {
  if (isUtf8(encoding)) return text;
  return stringOf(encoding) === 'base64'
    ? computed(Buffer.from(stringOf(text) ?? '').toString('base64'), at)
    : present(at);
}

function isUtf8(encoding: Datum | undefined): boolean {
  return !encoding || /^(utf-?8|ascii)$/i.test(stringOf(encoding) ?? '');
}

function readText(call: Call): Datum | undefined {
  const [path, options] = valuesOf(call);
  const text = readFile(path, call);
  return text && encodeAs(text, options?.kind === 'dict' ? getMember(options, 'encoding', call) : options, call);
}

function parseYaml(call: Call): Datum | undefined {
  return readYaml(call.args[0]?.value, call);
}

function yamlDocument(contents: Datum, at: Site): Datum {
  return libraryObject(at, (name) => (name === 'toJS' || name === 'toJSON' ? () => contents : undefined));
}
