/**
 * Why a value is unknown. In `"np-" + config.require("team").trim()` with no such key, the getter makes a gap with the
 * cause `config`. The method and the `+` each pass on the gap of their first operand that has one. Only an operation
 * that fails on known operands makes a new gap.
 */

import { encloses } from '../model/span';
import { type Gap, newGap } from '../model/value';
import { argumentsOf, partsOf } from './basics';
import type { Call, DictEntries, Items, RuntimeValue, Site } from './data';

/** How much of a large operand is searched. Past that, the operation itself is blamed. */
const MAX_SEARCHED = 200;

/** What an operation's result may owe its gap to: a value, or a gap that the operation knows of. */
export type Suspect = RuntimeValue | Gap | false | undefined;

/** Why the operation at a site has no known result. */
export function gapAt(at: Site | Call, ...suspects: readonly Suspect[]): Gap {
  const given = 'args' in at ? [...argumentsOf(at), at.open, at.named?.open] : [];
  for (const suspect of [...suspects, ...(at.operands ?? []), ...given]) {
    const gap = suspect && ('cause' in suspect ? suspect : gapIn(suspect, at));
    if (gap) return gap;
  }
  return at.interpreter.localGap(at.span);
}

/** Why there may be other items or entries than those that are certain. */
export function whyInexact(state: Items | DictEntries): Gap | false {
  if (state.open) return state.open;
  for (const { maybe, span } of state.kind === 'items' ? state.items : state.entries.values()) {
    if (maybe) return newGap('branch', span);
  }
  return false;
}

/** The gap of an unknown, or of a library's name. */
export function plainGap(value: RuntimeValue, { interpreter, span }: Site): Gap | undefined {
  if (value.kind === 'unknown') return value.lostAt;
  if (value.kind !== 'external') return undefined;
  if (interpreter.semantics.environmentNames.test(value.name)) return newGap('environment', value.origin);
  // An imported name has its origin in the import, which says less than the place where it is used.
  return newGap('library', encloses(span, value.origin) ? value.origin : span);
}

function gapIn(root: RuntimeValue, at: Site): Gap | undefined {
  const queue = [root];
  for (const value of queue) {
    const gap = plainGap(value, at) ?? (value.kind === 'resource' && newGap('output', value.origin));
    if (gap) return gap;
    // A library's object, such as a Python set, is open only because we don't list its attributes.
    const isData =
      value.kind === 'list' || (value.kind === 'dict' && !value.methods && !(value.flavor && value.cell.state.lost));
    const open = isData && whyInexact(value.cell.state);
    if (open) return open;
    if (queue.length === MAX_SEARCHED) continue;
    const parts = partsOf(value);
    at.interpreter.spend(parts.length >> 6);
    queue.push(...parts.slice(0, MAX_SEARCHED - queue.length));
  }
  at.interpreter.spend(queue.length >> 3);
  return root.kind === 'either' ? newGap('branch', root.origin) : undefined;
}
