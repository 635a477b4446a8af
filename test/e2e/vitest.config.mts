import { defineConfig } from 'vitest/config';

// These need the packaged extension and programs from outside npm, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['test/e2e/*.e2e.ts'],
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 120_000, interval: 100 } },
  },
});
