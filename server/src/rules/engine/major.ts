import { type Schema, type Shape, shapeAt, valuesOf } from '../../catalog/shape';
import { type Value, walk } from '../../model/value';
import type { ProviderVersion } from '../../model/version';

export interface MajorInUse {
  /** Good enough to choose how to spell a field. */
  readonly likely?: number;
  /** Good enough to base a finding on. */
  readonly isCertain: boolean;
}

/** The pinned major, else the newest that has every field that is written. */
export function majorInUse(args: Value, schema: Schema | undefined, { major: pinned }: ProviderVersion): MajorInUse {
  const majors = Object.keys(schema?.versions ?? {}).map(Number);
  if (pinned !== undefined)
    return { likely: majors.findLast((major) => major <= pinned) ?? majors[0], isCertain: true };
  let possible = majors;
  let isCertain = true;
  walk(args, (value, path, entry) => {
    const shape = shapeAt(schema?.args, path);
    if (shape?.majors) possible = possible.filter((major) => shape.majors?.includes(major));
    const mayHideFields = entry?.maybe === true || value.kind === 'unknown' || (value.kind !== 'scalar' && value.open);
    if (shape && mayHideFields && ((entry?.maybe && shape.majors) || differsByMajor(shape))) isCertain = false;
  });
  return { likely: possible.at(-1) ?? majors.at(-1), isCertain: possible.length > 0 && isCertain };
}

function differsByMajor(shape: Shape): boolean {
  const inner = shape.items ?? valuesOf(shape);
  return inner
    ? differsByMajor(inner)
    : Object.values(shape.properties ?? {}).some((field) => field.majors ?? differsByMajor(field));
}
