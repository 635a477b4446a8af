import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { runInExtensionHost } from './driver/extension-host';
import { createSandbox } from './driver/sandbox';

it('passes the suite in the extension host', async () => {
  const sandbox = createSandbox();
  onTestFinished(() => sandbox.remove());
  const outfile = join(sandbox.root, 'suite.js');
  await build({
    entryPoints: ['test/e2e/suite/index.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  expect(await runInExtensionHost(outfile, sandbox)).toBe(0);
});
