import { spanKey } from '../../model/span';
import type { ResourceSet } from '../../rules/engine/resource-set';
import type { Subject } from '../../rules/engine/subject';

/** The same declaration in another stack. A loop declares several, and a name may hold the stack's. */
export function counterpart(shown: Subject, other: ResourceSet): Subject | undefined {
  if (other === shown.resourceSet) return shown;
  const site = spanKey(shown.resource.typeSpan);
  const isAlike = ({ resource }: Subject): boolean => spanKey(resource.typeSpan) === site;
  const own = shown.resourceSet.subjects.filter(isAlike);
  const others = other.subjects.filter(isAlike);
  const named = others.find(({ name }) => name.scalar !== undefined && name.scalar === shown.name.scalar);
  return named ?? (own.length === others.length ? others[own.indexOf(shown)] : undefined);
}
