import type { Class, EnumMember, Expression, RuntimeValue } from '../../../evaluator/api';

/** A field of a dataclass or a named tuple. */
export interface DataclassField {
  readonly name: string;
  readonly fallback?: Expression;
  readonly isKeywordOnly: boolean;
  readonly isParameter: boolean;
}

/** What Python knows of a value, and the evaluator doesn't. */
interface PythonTraits {
  /** Of a class: the names that have a type annotation, in order. */
  readonly annotations?: readonly string[];
  readonly fields?: readonly DataclassField[];
  readonly isNamedTuple?: boolean;
  /** Of an enum: its members don't equal their values, as those of a `StrEnum` do. */
  readonly isOpaque?: boolean;
  /** Of an enum: `str(member)` gives the value in every release of Python. */
  readonly printsValue?: boolean;
  /** It is `enum.auto()`. */
  readonly isAuto?: boolean;
  /** Of a file's text, in which every line ending became `\n`: the text as it is on disk, for the places in it. */
  readonly untranslated?: RuntimeValue;
  /** Of bytes: the text that they encode. */
  readonly encoded?: string;
}

export function traitsOf(value: RuntimeValue | undefined): PythonTraits {
  return value?.traits ?? {};
}

export function withTraits<T extends RuntimeValue>(value: T, traits: PythonTraits): T {
  return { ...value, traits };
}

export function addTraits(type: Class, traits: PythonTraits): void {
  type.traits = { ...type.traits, ...traits };
}

/** Whether it is an enum's member that does not equal its value. */
export function isOpaque({ member }: { readonly member?: EnumMember }): boolean {
  return traitsOf(member?.type).isOpaque === true;
}
