/** Fixed by default. `POOLSENSE_SEED=7 POOLSENSE_RUNS=20` explores another seed, with twenty times the runs. */
export function runs(count: number) {
  const { POOLSENSE_SEED = '1', POOLSENSE_RUNS = '1' } = process.env;
  return {
    seed: Number(POOLSENSE_SEED),
    numRuns: Math.ceil(count * Number(POOLSENSE_RUNS)),
  };
}
