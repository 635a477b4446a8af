import type { Address } from './finding';
import { isPoolFile } from './inputs';
import { encloses, type Span } from './span';
import { childOf, isWrittenInPlace, type Value } from './value';

export interface Location {
  /** The property in the resource's own text through which the address is reached. */
  readonly site: Span;
  /** The nearest key or list item that is written, wherever that is. */
  readonly written: Span;
  /** Undefined if nothing is written at the address. */
  readonly value?: Value;
}

export function rootOf({ resource, root }: Address): Value | undefined {
  return resource[root];
}

export function locate(address: Address): Location {
  const { resource, root, path } = address;
  let value = rootOf(address);
  // Args that are built elsewhere in the file, or loaded from a pool file, still count as the resource's own text.
  let inside = !value || value.origin.file === resource.span.file || isPoolFile(value.origin.file);
  let site = value && (root === 'name' || (!inside && path.length > 0)) ? value.span : resource.typeSpan;
  let written = site;
  for (const step of path) {
    const child = childOf(value, step);
    if (!value || !child) return { site, written };
    const entry = value.kind === 'map' ? value.entries.get(String(step)) : undefined;
    written = entry?.key ?? child.span;
    inside &&= entry ? (entry.via ?? written).file === value.origin.file : encloses(value.origin, written);
    if (inside) site = entry?.via ?? written;
    inside &&= !entry?.via && isWrittenInPlace(child);
    value = child;
  }
  return { site, written, value };
}
