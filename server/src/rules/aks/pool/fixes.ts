import { describeMachine, type Machine } from '../../../catalog/machines';
import type { Fix } from '../../../model/finding';
import type { Scalar } from '../../../model/value';
import { listOf } from '../../../model/words';
import type { Field } from '../../engine/field';
import type { Pool } from '../../engine/pool';
import { suggestSizes } from '../node/sizes';

export function setTo(field: Field, value: Scalar): Fix {
  const shown = typeof value === 'boolean' ? field.owner.spell(value) : value;
  return { title: `Set ${field.name} to ${shown}`, edits: [field.set(value)] };
}

export function removing(...fields: readonly Field[]): Fix {
  return { title: `Remove ${listOf(fields.map(({ name }) => name))}`, edits: fields.map((field) => field.remove()) };
}

/** For the two ends of a range that are the wrong way round. */
export function swapping(low: Field, high: Field): Fix | undefined {
  const [first, second] = [low.number, high.number];
  if (first === undefined || second === undefined) return undefined;
  return { title: `Swap ${low.name} and ${high.name}`, edits: [low.set(second), high.set(first)] };
}

export function switchingOs(pool: Pool, sku: string): Fix {
  return { title: `Change the OS to ${sku}`, edits: [pool.get('osSku').set(sku)] };
}

/** To the nearest size that suits the pool's other settings. */
export function resizing(pool: Pool, accepts?: (machine: Machine) => boolean): Fix | undefined {
  const [machine] = suggestSizes(pool, { near: pool.machine(), accepts });
  if (!machine) return undefined;
  return { title: `Use ${machine.name} (${describeMachine(machine)})`, edits: [pool.get('size').set(machine.name)] };
}
