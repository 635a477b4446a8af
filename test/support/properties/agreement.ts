import { previewedResources, previewValue } from '../../../server/src/features/preview';
import type { Resource } from '../../../server/src/model/resource';
import { type Value, walk } from '../../../server/src/model/value';
import { openWorkspace, type Tree } from '..';
import type { Registered } from './mocks';

/** The key by which Pulumi marks a secret on the wire. */
const SIGNATURE = '4dabf18193072939515e22adb298388d';

export async function predicted(tree: Tree, stack?: string) {
  const { workspace, paths } = await openWorkspace(tree);
  return previewedResources(workspace, paths, stack);
}

/** Where the prediction says something that the real run contradicts. */
export function contradictions(resources: readonly Resource[], registered: readonly Registered[]) {
  const fits = (resource: Resource, { type, name, args }: Registered) =>
    resource.type === type && allows(resource.name, name) && allows(resource.args, args);
  const certain = resources.filter(({ conditional }) => !conditional);
  const possible = resources.filter(({ conditional }) => conditional);
  // One conditional resource stands for any number of turns of an unknown loop.
  const unexplained = registered.filter((real) => !possible.some((resource) => fits(resource, real)));
  const shown = ({ name, args }: Resource) => JSON.stringify([previewValue(name), previewValue(args)]);
  const wrong = [
    ...unpaired(certain, registered, fits).map((resource) => `never registered: ${shown(resource)}`),
    ...unpaired(unexplained, certain, (real, resource) => fits(resource, real)).map(
      ({ name, args }) => `not predicted: ${JSON.stringify([name, args])}`,
    ),
  ];
  return wrong.length > 0 ? [...wrong, ...possible.map((resource) => `possible: ${shown(resource)}`)] : [];
}

/** Those on the left that a largest one-to-one pairing leaves over. */
function unpaired<Left, Right>(left: readonly Left[], right: readonly Right[], fits: (a: Left, b: Right) => boolean) {
  const partners = new Map<Right, Left>();
  const pair = (one: Left, tried: Set<Right>): boolean =>
    right.some((other) => {
      if (tried.has(other) || !fits(one, other)) return false;
      tried.add(other);
      return (!partners.has(other) || pair(partners.get(other)!, tried)) && partners.set(other, one);
    });
  return left.filter((one) => !pair(one, new Set()));
}

function allows(value: Value, real: unknown): boolean {
  if (value.kind === 'unknown') return true;
  // The SDK makes a whole field secret if any part of it is.
  if (isSecret(real)) return holdsUnknown(value) && allows(value, real.value);
  if (value.kind === 'scalar') return value.value === real || Object.is(value.value, real);
  if (value.kind === 'list') return Array.isArray(real) && allowsItems(value.items, real, value.open !== false);
  if (typeof real !== 'object' || real === null || Array.isArray(real)) return false;
  const fields = new Map(Object.entries(real).filter(([, field]) => field !== null && field !== undefined));
  return (
    [...value.entries].every(([key, entry]) =>
      fields.has(key) ? allows(entry.value, fields.get(key)) : entry.maybe,
    ) &&
    (value.open || [...fields.keys()].every((key) => value.entries.has(key)))
  );
}

function allowsItems(items: readonly Value[], real: readonly unknown[], open: boolean) {
  if (open) return unpaired(items, [...real.keys()], (item, index) => allows(item, real[index])).length === 0;
  const pairsWith = (list: readonly unknown[]) =>
    items.length === list.length && items.every((item, index) => allows(item, list[index]));
  return pairsWith(real) || pairsWith(real.filter((item) => item !== null && item !== undefined));
}

function isSecret(real: unknown): real is { value: unknown } {
  return typeof real === 'object' && real !== null && SIGNATURE in real;
}

function holdsUnknown(root: Value) {
  let found = false;
  walk(root, (value) => (found ||= value.kind === 'unknown'));
  return found;
}

/** Counts the values that were resolved and those that were not. Secrets and outputs can't be, so they don't count. */
export class Tally {
  known = 0;
  unknown = 0;

  add(resources: readonly Resource[]) {
    for (const { args } of resources) {
      walk(args, (value) => {
        if (value.kind === 'scalar') this.known++;
        else if (value.kind === 'unknown' ? !value.secret && !value.output : value.open) this.unknown++;
      });
    }
  }

  get shareKnown() {
    return this.known / (this.known + this.unknown);
  }
}
