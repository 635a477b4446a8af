/**
 * Functions from plain data to plain data. They need no interpreter and no heap, only a budget, so an evaluator of any
 * kind can call them: it turns its own values into `Plain`, and an undefined result into its own unknown.
 */

import type { Scalar } from '../../model/value';

export type Plain = Scalar | readonly Scalar[];

/** Keeps a program from making us build something huge. */
export interface Budget {
  spend(steps: number): void;
  allowsText(length: number): boolean;
}

/** An argument that is left out is undefined. So is the result, if the arguments don't fit or it would be too large. */
export type PureFunction = (args: readonly (Plain | undefined)[], budget: Budget) => Plain | undefined;

interface ParameterTypes {
  text: string;
  'text?': string | undefined;
  /** One text, or a list of them. */
  texts: string | readonly string[];
  integer: number;
  'integer?': number | undefined;
}

type ArgumentsOf<Kinds extends readonly (keyof ParameterTypes)[]> = { [I in keyof Kinds]: ParameterTypes[Kinds[I]] };

/** Checks the arguments for `run`. `length` tells beforehand how long a result would be, where it can far outgrow them. */
export function pure<const Kinds extends readonly (keyof ParameterTypes)[]>(
  kinds: Kinds,
  run: (...args: ArgumentsOf<Kinds>) => Plain | undefined,
  length?: (...args: ArgumentsOf<Kinds>) => number,
): PureFunction {
  return (args, budget) => {
    const hasExtra = args.slice(kinds.length).some((arg) => arg !== undefined);
    if (hasExtra || !kinds.every((kind, index) => isOfKind(args[index], kind))) return undefined;
    for (const arg of args) if (typeof arg === 'string') budget.spend(arg.length >> 5);
    const checked = args as ArgumentsOf<Kinds>;
    return !length || budget.allowsText(length(...checked)) ? run(...checked) : undefined;
  };
}

function isOfKind(arg: Plain | undefined, kind: keyof ParameterTypes): boolean {
  if (arg === undefined) return kind.endsWith('?');
  if (kind === 'texts') return [arg].flat().every((one) => typeof one === 'string');
  return kind.startsWith('text') ? typeof arg === 'string' : Number.isInteger(arg);
}
