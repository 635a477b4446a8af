// The steps share one editor, and run in order.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type CodeServer, startCodeServer } from './driver/code-server';
import { createSandbox } from './driver/sandbox';
import { Workbench } from './driver/workbench';

const sandbox = createSandbox();
let server: CodeServer | undefined;
let editor: Workbench;

beforeAll(async () => {
  server = await startCodeServer(sandbox);
  editor = await Workbench.open(server);
  await editor.openFile('ocean/index.ts');
  await editor.goTo(21);
  await editor.runCommand('Poolsense: Open Preview Panel');
});

afterAll(async () => {
  await server?.stop();
  sandbox.remove();
});

const part = (selector: string) => editor.webview.locator(selector);
const row = (key: string) => part(`.row:has(.key:text-is("${key}"))`);
const words = async (selector: string) => (await part(selector).first().innerText()).replace(/\s+/g, ' ').trim();

it('shows the resource at the cursor, marking what is not written there', async () => {
  await expect.poll(() => words('h1')).toBe('api');
  expect(await words('.at-cursor .key')).toBe('minCount');
  expect(await row('oceanId').locator('.unknown').innerText()).toContain('cluster.id');
  expect(await row('billing').locator('.value').innerText()).toBe('secret');
  expect(await row('maxPodsPerNode').getAttribute('class')).toContain('inherited');
  expect(await row('osDiskType').getAttribute('class')).toContain('default');
});

it('shows the capacity, and the stacks side by side', async () => {
  expect(await words('#capacity tbody tr')).toBe('Nodes 2 10');
  expect(await words('#stacks tbody')).toBe('minCount 2 6 maxCount 4 24');
});

it('plots the sizes, and lists them by keyboard', async () => {
  expect(await words('.legend')).toContain('which LocalDNS needs');
  await part('#sizes summary').focus();
  await editor.page.keyboard.press('Tab');
  await expect.poll(() => words('.readout')).toContain('Ruled out');
  await editor.page.keyboard.press('End');
  await expect.poll(() => words('.readout h3')).toMatch(/vCPUs · 256 GiB$/);
});

it('follows the stack that is picked, and goes to where a value came from', async () => {
  await part('button.stack').click();
  await editor.pick('prod');
  await expect.poll(() => words('#capacity tbody tr')).toBe('Nodes 6 24');
  await row('maxCount').locator('.value').press('Enter');
  await expect.poll(() => editor.activeTab.innerText()).toContain('Pulumi.prod.yaml');
  await expect.poll(() => editor.cursor.innerText()).toMatch(/^Ln 3,/);
  expect(await words('h1')).toBe('api');
});

it('follows an unsaved edit, and shows it as a change', async () => {
  await editor.page.keyboard.insertText('30');
  await expect.poll(() => words('#capacity tbody tr')).toBe('Nodes 6 30');
  await expect.poll(() => words('#changes .edit')).toBe('maxCount 24 → 30 in prod');
});

it('follows the cursor, and its own tabs', async () => {
  await editor.openFile('ocean/index.ts');
  await editor.goTo(11);
  await expect.poll(() => words('h1')).toBe('web');
  await part('nav button:text-is("api")').click();
  await expect.poll(() => words('h1')).toBe('api');
});

it("stays with a group when going to its cluster's value", async () => {
  await row('maxPodsPerNode').locator('.value').click();
  await expect.poll(() => editor.activeTab.innerText()).toContain('cluster.ts');
  await expect.poll(() => editor.cursor.innerText()).toMatch(/^Ln 10,/);
  expect(await words('h1')).toBe('api');
  await editor.page.keyboard.press('ArrowUp');
  await expect.poll(() => words('h1')).toBe('shop');
});

it('shows markup in a value as text, under a strict policy', async () => {
  await editor.runCommand('View: Focus First Editor Group');
  await editor.openFile('pools/web.pool.yaml');
  await expect.poll(() => row('note').locator('.value').innerText()).toBe('<img src=x alt="markup"> & more');
  expect(await part('img').count()).toBe(0);
  const policy = await part('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).not.toContain('unsafe');
});
