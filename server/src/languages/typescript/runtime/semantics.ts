import { NO_ITEMS } from '../../../evaluator/collections';
import { builtin, computed, itemAt, nothing, type RuntimeValue, type Site } from '../../../evaluator/data';
import { external } from '../../../evaluator/pulumi/sdk';
import type { Semantics } from '../../../evaluator/semantics';
import { arrayMember } from './arrays';
import { encode } from './files';
import { functionMember, promiseMember } from './functions';
import { libraryFunction } from './library';
import { hasOwn, mapEntries, mapMember, setMember } from './objects';
import { binary } from './operators';
import { callSdk, outputMember } from './pulumi';
import { regExpMember, scalarMember } from './strings';

/** Any other name that nothing declares is unknown: an undeclared `pulumi` or `fs` is not the package. */
const GLOBALS = new Set(
  `Array Boolean Buffer Error Infinity JSON Map Math Number Object Promise RegExp Set String URL console isNaN parseFloat
  parseInt process require structuredClone`.split(/\s+/),
);

export const JAVASCRIPT_SEMANTICS: Semantics = {
  notation: (file) => ({ spelling: 'camel', coercion: file.endsWith('ts') ? 'typed' : 'loose' }),
  constructorName: 'constructor',
  environmentNames: /^process\.env\b/,
  keysAreProperties: true,
  hasUndefined: true,
  sendsLate: true,
  global: (name, { span }) => (GLOBALS.has(name) ? external(name, span) : undefined),
  truth: (value) => value.kind !== 'scalar' || Boolean(value.value),
  binary,
  member: (target, name, at) => member(target, name, at) ?? promiseMember(target, name, at),
  missing(target, key, at) {
    if (target.kind === 'dict' && !target.flavor && String(key.value) in Object.prototype) return undefined;
    const character =
      target.kind === 'scalar' && typeof target.value === 'string' ? target.value[Number(key.value)] : undefined;
    return character === undefined ? nothing(at.span) : computed(character, at);
  },
  iterate(source, at) {
    if (source.kind === 'dict' && source.flavor === 'map') return mapEntries(source, at);
    if (source.kind === 'nothing') return NO_ITEMS;
    if (source.kind !== 'scalar' || typeof source.value !== 'string') return undefined;
    return { ...NO_ITEMS, items: Array.from(source.value, (character) => itemAt(at, computed(character, at))) };
  },
  library: libraryFunction,
  callSdk,
};

function member(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  switch (target.kind) {
    case 'scalar':
      return name === 'toString' && target.file
        ? builtin((call) => encode(target, call), at)
        : scalarMember(target.value, name, at);
    case 'list':
      return target.flavor ? setMember(target, name, at) : arrayMember(target, name, at);
    case 'dict':
      if (target.flavor === 'map') return mapMember(target, name, at);
      if (target.flavor === 'regexp') return regExpMember(target, name, at);
      return name === 'hasOwnProperty' ? builtin((call) => hasOwn(target, call.args[0]?.value, call), at) : undefined;
    case 'function':
      return functionMember(target, name, at);
    default:
      return outputMember(target, name, at);
  }
}
