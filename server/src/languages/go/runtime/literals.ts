import type { DictEntry, Expression, Item, RuntimeValue, Scope, Site } from '../../../evaluator/api';
import {
  DictBuilder,
  evaluate,
  evaluateItem,
  gapAt,
  newDict,
  newList,
  numberOf,
  unknownFrom,
} from '../../../evaluator/api';
import type { Span } from '../../../model/span';
import { newGap } from '../../../model/value';
import { pointerToNew } from './pointers';
import { conform, newMap, newStruct, resolve, type Type, withType, zerosOf } from './types';

/** The braces of a composite literal. What they mean depends on a type that may be left out. */
export interface Braces {
  readonly kind: 'braces';
  readonly span: Span;
  readonly elements: readonly { readonly key?: Expression; readonly value: Expression | Braces }[];
  /** Has a parse error. */
  readonly open: boolean;
}

export function buildLiteral(type: Type, braces: Braces, scope: Scope): RuntimeValue {
  const at = { interpreter: scope.interpreter, span: braces.span };
  if (type.kind === 'pointer') return pointerToNew(buildLiteral(resolve(type.element, type.scope), braces, scope), at);
  const built = build(type, braces, scope, at);
  return built.kind === 'unknown' ? built : withType({ ...built, computed: false }, type);
}

function build(type: Type, braces: Braces, scope: Scope, at: Site): RuntimeValue {
  const { elements } = braces;
  const open = braces.open && gapAt(at);
  const anyType: Type = { kind: 'unknown', scope };
  const elementType = 'element' in type ? resolve(type.element, type.scope) : anyType;
  const itemOf = (value: Expression | Braces, of: Type): Item => {
    if (value.kind === 'braces') return { value: buildLiteral(of, value, scope), span: value.span };
    const item = evaluateItem(value, scope);
    return { ...item, value: conform(of, item.value) };
  };

  if (type.kind === 'map') {
    const builder = new DictBuilder(at);
    for (const { key, value } of elements) if (key) builder.set(evaluateItem(key, scope), itemOf(value, elementType));
    return newMap(type, builder.entries, at, open || builder.open || (elements.some(({ key }) => !key) && gapAt(at)));
  }
  if (type.kind === 'slice' || type.kind === 'array') {
    let position = -1;
    const given = elements.map(({ key, value }) => {
      position = key ? (numberOf(evaluate(key, scope)) ?? NaN) : position + 1;
      return [position, itemOf(value, elementType)] as const;
    });
    const declared = type.kind === 'array' && type.length;
    const length = declared
      ? numberOf(evaluate(declared, type.scope))
      : given.reduce((most, [index]) => Math.max(most, index + 1), 0);
    const isDense = length === given.length && elements.every(({ key }) => !key);
    const zeros =
      isDense || open || given.some(([index]) => Number.isNaN(index)) ? undefined : zerosOf(type, length, at);
    const placed = new Map(given);
    const items = zeros?.map((zero, index) => placed.get(index) ?? zero) ?? given.map(([, item]) => item);
    return newList(at, items, open || (!isDense && !zeros && gapAt(at)), {
      flavor: type.kind === 'array' ? 'array' : undefined,
    });
  }

  const fields = type.kind === 'struct' ? type.fields : [];
  const entries = new Map<string, DictEntry>();
  for (const [position, { key, value }] of elements.entries()) {
    const name = key ? (key.kind === 'name' ? key.name : undefined) : fields[position]?.name;
    const field = fields.find((candidate) => candidate.name === name);
    const item = itemOf(value, field ? resolve(field.type, type.scope) : anyType);
    if (name !== undefined) entries.set(name, { ...item, key: key?.span ?? item.span });
  }
  const isWhole = !open && entries.size === elements.length;
  if (type.kind === 'struct' || type.kind === 'arguments') return newStruct(type, entries, at, !isWhole && gapAt(at));
  // A struct of a library has fields that we don't know. It may also be a map or a slice.
  const gap = newGap('library', at.span);
  return entries.size > 0 ? newDict(at, entries, gap, { isRecord: true, flavor: 'struct' }) : unknownFrom(at, gap);
}
