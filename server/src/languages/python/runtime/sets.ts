import type { Call, Dict, Items, RuntimeValue, Site } from '../../../evaluator/api';
import { itemsOf, lists, methodTable, NO_ITEMS, nothing } from '../../../evaluator/api';
import { newGap } from '../../../model/value';
import { container, heldBy, method } from './values';

export const setMethod = methodTable<Dict>({
  add: method('element', (set, call) => add(set, { ...NO_ITEMS, items: call.args }, call)),
  update: method('other', (set, call, other) => other && add(set, membersOf(other, call), call)),
});

/** `set(items)` */
export function toSet(call: Call): RuntimeValue {
  const set = container('set', NO_ITEMS, call);
  if (call.args[0]) add(set, membersOf(call.args[0].value, call), call);
  return set;
}

/** The items of a set in the order that they were added, or those of anything else in its own order. */
export function membersOf(source: RuntimeValue, at: Site): Items {
  return itemsOf((source.kind === 'dict' && source.flavor === 'set' ? heldBy(source) : undefined) ?? source, at);
}

/** The order of a set changes from one run to the next, so no position in it is known. */
export function iterateSet(set: Dict, at: Site): Items {
  const state = membersOf(set, at);
  return { ...state, open: state.open || (state.items.length > 1 && newGap('unsupported', at.span)) };
}

function add(set: Dict, items: Items, at: Site): RuntimeValue | undefined {
  const held = heldBy(set);
  if (held) lists.addUnique(held, items, at);
  return held && nothing(at.span);
}
