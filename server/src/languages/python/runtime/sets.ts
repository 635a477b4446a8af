import { append, contains, itemsOf, NO_ITEMS } from '../../../evaluator/collections';
import { type Call, type Dict, type Items, nothing, type RuntimeValue, type Site } from '../../../evaluator/data';
import { newGap } from '../../../model/value';
import { equals } from './equality';
import { container, heldBy, methodOf, taking } from './values';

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

export function setMember(set: Dict, name: string, at: Site): RuntimeValue | undefined {
  const methods = {
    add: taking('element', (call) => add(set, { ...NO_ITEMS, items: call.args }, call)),
    update: taking('other', (call, other) => other && add(set, membersOf(other, call), call)),
  };
  return methodOf(set, methods, name, at);
}

function add(set: Dict, { items, open }: Items, at: Site): RuntimeValue | undefined {
  const held = heldBy(set);
  if (!held) return undefined;
  for (const item of items) {
    const isThere = contains(held, item.value, at, (left, right) => equals(left, right, at));
    if (!isThere) append(held, [{ ...item, maybe: item.maybe === true || isThere === undefined }], at);
  }
  if (open) append(held, [], at, open);
  return nothing(at.span);
}
