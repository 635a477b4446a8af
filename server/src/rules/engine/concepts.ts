import type { Concept } from '../../catalog/concepts';
import { blockShape } from '../../catalog/shape';
import type { Field } from './field';

/**
 * The field for a concept, in a resource's args or in a pool. Of several names, such as `autoScalingEnabled` and the
 * older `enableAutoScaling`, it is the one that is written, else the one that the release in use has.
 */
export function findConcept(holder: Field, concept: Concept): Field {
  const { owner, shape } = holder;
  const fields = (blockShape(shape)?.concepts?.[concept] ?? []).map((path) => holder.get(path));
  if (fields.length < 2) return fields[0] ?? owner.nothing;
  return (
    fields.find((field) => field.isSet) ??
    fields.find((field) => !field.isAbsent) ??
    fields.find((field) => owner.offers(field.shape)) ??
    fields[0] ??
    owner.nothing
  );
}
