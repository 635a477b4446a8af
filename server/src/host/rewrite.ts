import * as fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../model/refusal';
import { causeOf } from './disk';
import { decode, encodeLike } from './encoding';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The file could be neither written nor put back as it was. */
export class HalfWritten extends Error {}

/**
 * Replaces the text `before` with `after`, in the file's own encoding. Unless it throws HalfWritten, a failure leaves
 * the file as it was. It writes in place, as a new file would lose the owner, access lists and hard links.
 */
export function rewrite(realPath: string, before: string, after: string): void {
  const descriptor = fs.openSync(realPath, fs.constants.O_RDWR | fs.constants.O_NOFOLLOW);
  try {
    const original = fs.fstatSync(descriptor).isFile() ? fs.readFileSync(descriptor) : undefined;
    if (!original || decode(original) !== before)
      throw new Refusal('it changed on disk after Poolsense read it. Run the command again');
    if (!encodeLike(original, before).equals(original))
      throw new Refusal('it is not valid UTF-8 or UTF-16, so writing it would change other characters');
    overwrite(descriptor, original, encodeLike(original, after));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The same for each name of one file, be it a symbolic or a hard link. */
export function identityOf(path: string): string {
  try {
    const { dev, ino } = fs.statSync(path, { bigint: true });
    // Some network drives give every file the number 0.
    return ino === 0n ? fs.realpathSync.native(path) : `${dev}:${ino}`;
  } catch {
    return path;
  }
}

/** Holds back Ctrl+C and the like until the work is done, and then lets the signal end the process. */
export async function uninterrupted<T>(work: () => T): Promise<T> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (received = signal);
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    return work();
  } finally {
    // Signals arrive when the event loop polls, and only the second turn is sure to come after a poll.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}

function overwrite(descriptor: number, original: Buffer, bytes: Buffer): void {
  const shared = Math.min(original.length, bytes.length);
  let overwritten = 0;
  try {
    // The file grows first, so that a full disk shows before any of its own bytes is touched.
    writeRange(descriptor, bytes, shared, bytes.length);
    fs.fsyncSync(descriptor);
    while (overwritten < shared)
      overwritten += fs.writeSync(descriptor, bytes, overwritten, shared - overwritten, overwritten);
    fs.fsyncSync(descriptor);
    fs.ftruncateSync(descriptor, bytes.length);
  } catch (error) {
    try {
      fs.ftruncateSync(descriptor, original.length);
      writeRange(descriptor, original, 0, overwritten);
    } catch {
      throw new HalfWritten(causeOf(error));
    }
    throw error;
  }
}

function writeRange(descriptor: number, bytes: Buffer, start: number, end: number): void {
  for (let at = start; at < end;) at += fs.writeSync(descriptor, bytes, at, end - at, at);
}
