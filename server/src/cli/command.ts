import { Refusal } from '../model/refusal';
import type { Host } from '../model/host';
import { listOf } from '../model/words';

export const EXIT = { clean: 0, errorsFound: 1, couldNotRun: 2 } as const;

export interface Command {
  readonly help: string;
  readonly flags: Readonly<Record<string, { type: 'string' | 'boolean' }>>;
  /** Returns the exit status. Throws a Refusal if it can't run. */
  run(invocation: Invocation): Promise<number>;
}

export interface Invocation {
  readonly host: Host;
  readonly flags: Readonly<Record<string, string | boolean | undefined>>;
  readonly operands: readonly string[];
}

export function textFlag({ flags }: Invocation, name: string): string | undefined {
  const value = flags[name];
  return typeof value === 'string' ? value : undefined;
}

export function choiceFlag<T extends string>(
  invocation: Invocation,
  name: string,
  choices: readonly T[],
  fallback?: T,
): T {
  const given = textFlag(invocation, name) ?? fallback;
  const choice = choices.find((one) => one === given);
  if (choice !== undefined) return choice;
  throw new Refusal(`--${name} must be ${listOf(choices, 'or')}${given === undefined ? '' : `, not "${given}"`}.`);
}
