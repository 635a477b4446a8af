import type { Kind } from '../catalog/resource-type';
import type { Field } from './engine/field';
import type { Subject } from './engine/subject';

/** The args of the resource that a field refers to, if it is of this kind. */
export function referencedArgs(field: Field, kind: Kind): Field | undefined {
  const { target } = field;
  return target?.type.kind === kind ? target.args : undefined;
}

/** An imported resource exists already, so what creation demands does not apply to it. */
export function isCreated({ options }: Subject): boolean {
  return options.child('import').isAbsent;
}
