import { setTimeout } from 'node:timers/promises';

/** Only a failure waits this long. */
export const PATIENCE_MS = 120_000;

/** Asks again until the answer is truthy, and returns it. */
export async function until<T>(what: string, ask: () => T | PromiseLike<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await setTimeout(100);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
