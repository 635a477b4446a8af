import { describeMachine, type Machine } from '../../../catalog/machines';
import type { Fix } from '../../../model/finding';
import type { Pool } from '../../engine/pool';
import { suggestSizes } from '../../azure-nodes/sizes';

export function switchingOs(pool: Pool, sku: string): Fix {
  return { title: `Change the OS to ${sku}`, edits: [pool.get('osSku').set(sku)] };
}

/** To the nearest size that suits the pool's other settings. */
export function resizing(pool: Pool, accepts?: (machine: Machine) => boolean): Fix | undefined {
  const [machine] = suggestSizes(pool, { near: pool.machine(), accepts });
  if (!machine) return undefined;
  return { title: `Use ${machine.name} (${describeMachine(machine)})`, edits: [pool.get('size').set(machine.name)] };
}
