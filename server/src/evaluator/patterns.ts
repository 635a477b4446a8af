import { nothing, unknownFrom } from './basics';
import { isExact, itemsOf, newDict, newList } from './collections';
import type { Item, RuntimeValue, Site } from './data';
import { DictBuilder, entriesOf } from './dicts';
import { evaluate, evaluateItem } from './expressions';
import { forEachOption, runBranches } from './flow';
import type { BindingScope, Expression, Pattern } from './ir';
import { isSame, narrow } from './logic';
import { getIndex, setMember } from './members';
import type { Scope } from './scope';

/** Stores a value in what a pattern names. With `declares`, its names are new variables. */
export function bindPattern(pattern: Pattern, item: Item, scope: Scope, declares?: BindingScope): void {
  const { interpreter } = scope;
  const at = { interpreter, span: item.span };
  switch (pattern.kind) {
    case 'name': {
      const cell = declares ? undefined : scope.find(pattern.name);
      if (cell) interpreter.write(cell, item.value);
      else scope.declare(pattern.name, item.value, declares ?? 'function');
      return;
    }
    case 'member':
    case 'index':
      setMember(evaluate(pattern.target, scope), evaluateItem(pattern.key, scope), item, at);
      return;
    case 'default':
      bindPattern(pattern.target, orDefault(item, pattern.value, scope), scope, declares);
      return;
    case 'items':
      for (const [index, part] of unpack(item.value, pattern.targets.length, pattern.restAt, at).entries()) {
        const target = pattern.targets[index];
        if (target) bindPattern(target, part, scope, declares);
      }
      return;
    case 'fields': {
      const keys = pattern.fields.map(({ key, target }) => {
        const name = evaluate(key, scope);
        const value = getIndex(item.value, name, { interpreter, span: key.span });
        bindPattern(target, { value, span: key.span }, scope, declares);
        return name;
      });
      if (!pattern.rest) return;
      const rest = keys.reduce((entries, key) => entries.remove(key), new DictBuilder(at, entriesOf(item.value, at)));
      bindPattern(pattern.rest, { ...item, value: newDict(at, rest.entries, rest.open) }, scope, declares);
      return;
    }
    default:
      forEachOption(evaluate(pattern, scope), at, (place) => {
        if (place.kind === 'pointer') place.write(item);
        return place;
      });
  }
}

/** The item, or the default where it is `undefined`. */
export function orDefault(item: Item, fallback: Expression, scope: Scope): Item {
  const at = { interpreter: scope.interpreter, span: fallback.span };
  const isMissing = isSame(item.value, nothing(item.span));
  if (isMissing !== undefined) return isMissing ? evaluateItem(fallback, scope) : item;
  const value = runBranches(at, [() => narrow(item.value, 'nonNull', at), () => evaluate(fallback, scope)]);
  return { ...item, value: value ?? unknownFrom(at) };
}

function unpack(source: RuntimeValue, count: number, restAt: number | undefined, at: Site): Item[] {
  const state = itemsOf(source, at);
  const { items } = state;
  const isKnown = isExact(state);
  return Array.from({ length: count }, (_, index): Item => {
    const fromEnd = count - index;
    if (!isKnown) return { value: unknownFrom(at, source), span: at.span };
    if (index === restAt) return { value: newList(at, items.slice(index, items.length - fromEnd + 1)), span: at.span };
    const item = items[restAt !== undefined && index > restAt ? items.length - fromEnd : index];
    return item ?? { value: nothing(at.span), span: at.span };
  });
}
