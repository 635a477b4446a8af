import { resolve } from 'node:path';

export const CLI = resolve('dist/cli.js');

export interface Row {
  readonly what: string;
  readonly unit: 'ms' | 'MiB';
  readonly ours: number;
  readonly reference: number;
  /** The most that ours / reference should be. */
  readonly target?: number;
}

/** Works in an empty folder. `crd` is the path of the node pool's CRD, if one was given. */
export type Bench = (folder: string, crd?: string) => Promise<Row[]> | Row[];

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)] ?? NaN;
}

export async function timed(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}
