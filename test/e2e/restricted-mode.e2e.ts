import { expect, it, onTestFinished } from 'vitest';
import { startCodeServer } from './driver/code-server';
import { createSandbox } from './driver/sandbox';
import { Workbench } from './driver/workbench';

it('checks and previews in Restricted Mode, but compares nothing with git', async () => {
  const sandbox = createSandbox();
  onTestFinished(sandbox.remove);
  const server = await startCodeServer(sandbox, { isRestricted: true });
  onTestFinished(() => server.stop());
  const editor = await Workbench.open(server);
  await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();

  await editor.openFile('pools/web.pool.yaml');
  await editor.page.locator('.squiggly-error').first().waitFor();
  await editor.goTo(6, '  maxCount: 10'.length + 1);
  await editor.page.keyboard.insertText('0');
  await editor.runCommand('Poolsense: Open Preview Panel');
  await editor.webview.locator('.at-cursor .value', { hasText: '100' }).waitFor();
  expect(await editor.webview.locator('#changes').count()).toBe(0);
});
