import type { Machine } from '../../catalog/machines';
import type { Edit, Fix } from '../../model/finding';
import { listOf } from '../../model/words';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { removal } from '../fixes';
import { stringsOf } from './size-filters';
import { isOcean, isWindowsSku, type LocalDns } from './settings';
import { type SuggestOptions, suggestSizes } from './sizes';

/** A size that a pool names, with its row in the table. */
export interface NamedSize {
  readonly field: Field;
  readonly machine: Machine;
}

export function namedSizes(pool: Pool): NamedSize[] {
  return pool.effective('size').each.flatMap((field) => {
    const machine = pool.machine(field);
    return machine ? [{ field, machine }] : [];
  });
}

/** A pool's own sizes are reported one by one. Inherited ones have no place of their own, so they share a finding. */
export function byFinding(pool: Pool, sizes: readonly NamedSize[]): (readonly [NamedSize, ...NamedSize[]])[] {
  const [first, ...rest] = sizes;
  return first && !pool.owns(first.field) ? [[first, ...rest]] : sizes.map((size) => [size]);
}

/** Puts the closest fitting size in the place of each. Ocean's list drops those for which there is no new one. */
export function swapSizes(pool: Pool, sizes: readonly NamedSize[], options: SuggestOptions = {}): Fix | undefined {
  const listed = new Set(namedSizes(pool).map(({ machine }) => machine));
  const swaps = sizes.map(({ field, machine }) => {
    const [closest] = suggestSizes(pool, { ...options, near: machine });
    if (!closest || listed.has(closest)) return { field };
    listed.add(closest);
    return { field, name: closest.name };
  });
  const names = swaps.flatMap(({ name }) => name ?? []);
  if (sizes.length === 0 || (names.length === 0 && !isOcean(pool))) return undefined;
  const old = listOf([...new Set(sizes.map(({ machine }) => machine.name))]);
  const title = names.length > 0 ? `Use ${listOf(names)} in place of ${old}` : `Remove ${old}`;

  const list = pool.effective('size');
  if (pool.owns(list)) {
    return { title, edits: swaps.map(({ field, name }) => (name ? field.set(name) : field.remove())) };
  }
  const kept = stringsOf(list)?.filter((name) => !sizes.some(({ field }) => field.is(name)));
  return kept && { title, edits: [pool.get('size').set([...kept, ...names])] };
}

export function switchToLinux(pool: Pool): Fix {
  const edits: Edit[] = [];
  if (!pool.effective('osType').is('Linux')) edits.push(pool.get('osType').set('Linux'));
  if (isWindowsSku(pool.effective('osSku'))) edits.push(pool.get('osSku').set('Ubuntu'));
  return { title: 'Change the OS to Linux', edits };
}

export function turnOffLocalDns(pool: Pool, { field, mode }: LocalDns): Fix {
  if (!pool.owns(field)) {
    return { title: 'Disable LocalDNS for this group', edits: [pool.get('localDns').set([{ mode: 'Disabled' }])] };
  }
  // Without a profile of its own, a group would get its cluster's.
  return pool.template?.get('localDns').isAbsent === false
    ? { title: 'Disable LocalDNS for this group', edits: [mode.set('Disabled')] }
    : removal(field);
}
