import { exactItems, isExact, NO_ITEMS } from '../../../evaluator/collections';
import type { Dict, Items, List, Primitive, RuntimeValue, Site } from '../../../evaluator/data';
import type { Answer } from '../../../evaluator/logic';
import { findInClass } from '../../../evaluator/members';
import { external } from '../../../evaluator/pulumi/sdk';
import type { Semantics } from '../../../evaluator/semantics';
import { isNamedTuple, namedTupleMember } from './dataclasses';
import { dictMember, equalKey, keysOf } from './dicts';
import { enumMember, membersOfEnum } from './enums';
import { fileMember } from './files';
import { attributesOf, libraryFunction } from './library';
import { listMember } from './lists';
import { starredName } from './modules';
import { binary } from './operators';
import { callSdk, optionsMember, outputMember } from './pulumi';
import { iterateSet, setMember } from './sets';
import { stringMember } from './strings';
import { isOpaque } from './traits';
import { charactersOf, consume, heldBy, integerOf, isMapping } from './values';

export const PYTHON_SEMANTICS: Semantics = {
  notation: () => ({ spelling: 'snake', coercion: 'loose' }),
  constructorName: '__init__',
  environmentNames: /^os\.(environ|getenv)\b/,
  equalKey,
  sendsLate: true,
  global: (name, at) => (name === 'object' || libraryFunction(name) ? external(name, at.span) : starredName(name, at)),
  truth,
  binary,
  member,
  missing(target, key, at) {
    const position = integerOf(key);
    if (isMapping(target)) at.interpreter.failure = { span: at.span };
    return position === undefined || isMapping(target) ? undefined : sequenceOf(target, at)?.at(position)?.value;
  },
  iterate,
  library: libraryFunction,
  callSdk,
};

function sequenceOf(target: Primitive | List | Dict, at: Site): Items['items'] | undefined {
  return target.kind !== 'dict' || isNamedTuple(target) ? exactItems(target, at) : undefined;
}

function truth(value: Primitive | List | Dict): Answer {
  if (value.kind === 'scalar') return isOpaque(value) || Boolean(value.value);
  if (value.kind === 'dict' && value.isRecord) {
    const { flavor, type, base } = value;
    if (flavor === 'set') return truthOfSet(value);
    const isCustom = type && ['__bool__', '__len__'].some((name) => findInClass(type, name));
    return isCustom || (base && base.kind !== 'resource') ? undefined : true;
  }
  const { state } = value.cell;
  const parts = state.kind === 'items' ? state.items : [...state.entries.values()];
  return parts.some(({ maybe }) => !maybe) || (isExact(state) ? false : undefined);
}

function truthOfSet(set: Dict): Answer {
  const held = heldBy(set);
  return held && truth(held);
}

function member(target: RuntimeValue, name: string, at: Site): RuntimeValue | undefined {
  switch (target.kind) {
    case 'scalar': {
      const own = enumMember(target, name, at);
      return own ?? (typeof target.value === 'string' ? stringMember(target, target.value, name, at) : undefined);
    }
    case 'list':
      return listMember(target, name, at);
    case 'dict':
      return isMapping(target) ? dictMember(target, name, at) : objectMember(target, name, at);
    default:
      return outputMember(target, name, at);
  }
}

function objectMember(target: Dict, name: string, at: Site): RuntimeValue | undefined {
  if (target.flavor === 'set') return setMember(target, name, at);
  if (target.flavor === 'file') return fileMember(target, name, at);
  if (target.flavor === 'options') return optionsMember(target, name, at);
  if (isNamedTuple(target)) return namedTupleMember(target, name, at);
  if (name === '__class__') return target.type;
  return name === '__dict__' ? attributesOf(target) : undefined;
}

function iterate(source: RuntimeValue, at: Site): Items | undefined {
  if (source.kind === 'class') return membersOfEnum(source);
  if (source.kind !== 'dict') return charactersOf(source, at);
  if (isMapping(source)) return keysOf(source, at);
  if (source.flavor === 'set') return iterateSet(source, at);
  if (source.flavor === 'iterator') return consume(source, at);
  if (!isNamedTuple(source)) return undefined;
  const { entries, open } = source.cell.state;
  return { ...NO_ITEMS, items: Array.from(entries.values(), ({ value, span }) => ({ value, span })), open };
}
