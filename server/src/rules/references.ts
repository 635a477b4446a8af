import type { Kind } from '../catalog/resource-type';
import type { Field } from './engine/field';

/** The args of the resource that a field refers to, if it is of this kind. */
export function referencedArgs(field: Field, kind: Kind): Field | undefined {
  const { target } = field;
  return target?.type.kind === kind ? target.args : undefined;
}
