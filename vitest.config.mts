import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    isolate: false,
    maxWorkers: '100%',
    reporters: 'dot',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
