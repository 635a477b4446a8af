import { type Scalar, scalar, unknown, type Value } from '../../model/value';
import type { Field } from '../engine/field';

/** Hides a faulty field from rules, or shows them the value that was meant. */
export interface Mask {
  readonly field: Field;
  readonly meant?: Scalar;
}

export function mask(value: Value, masks: readonly Mask[], depth = 0): Value {
  const whole = masks.find(({ field }) => field.path.length === depth);
  if (whole) return whole.meant === undefined ? unknown('', value.span, 'invalid') : scalar(whole.meant, value.span);
  if (masks.length === 0) return value;
  const byStep = new Map<unknown, Mask[]>();
  for (const one of masks) {
    const group = byStep.get(one.field.path[depth]) ?? [];
    group.push(one);
    byStep.set(one.field.path[depth], group);
  }
  if (value.kind === 'list') {
    return { ...value, items: value.items.map((item, index) => mask(item, byStep.get(index) ?? [], depth + 1)) };
  }
  if (value.kind !== 'map') return value;
  const entries = new Map(value.entries);
  for (const [step, group] of byStep) {
    // A misspelt key makes the field that was meant maybe-present.
    const entry = entries.get(String(step)) ?? {
      key: value.span,
      value: unknown('', value.span, 'invalid'),
      maybe: true,
    };
    entries.set(String(step), { ...entry, value: mask(entry.value, group, depth + 1) });
  }
  return { ...value, entries };
}
