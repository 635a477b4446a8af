// Redraws docs/images from the real editor. Given a folder, it also saves the panel there in the other themes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCodeServer } from '../test/e2e/driver/code-server';
import { createSandbox } from '../test/e2e/driver/sandbox';
import { Workbench } from '../test/e2e/driver/workbench';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.matchBrackets': 'never',
  'editor.glyphMargin': false,
  'editor.hover.above': false,
  'editor.lightbulb.enabled': 'off',
  'editor.occurrencesHighlight': 'off',
  'editor.scrollBeyondLastLine': false,
  'editor.stickyScroll.enabled': false,
  '[yaml]': { 'editor.wordWrap': 'on' },
  'typescript.tsserver.useSyntaxServer': 'never',
  'window.commandCenter': false,
  'window.customTitleBarVisibility': 'never',
  'window.menuBarVisibility': 'hidden',
  'workbench.activityBar.location': 'hidden',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.layoutControl.enabled': false,
};

const OTHER_THEMES = { light: 'Light Modern', 'high-contrast': 'Dark High Contrast' };

async function main(extraFolder: string | undefined): Promise<void> {
  const sandbox = createSandbox();
  const server = await startCodeServer(sandbox, { settings: SETTINGS, viewport: { width: 1360, height: 620 } });
  try {
    const editor = await Workbench.open(server);
    await editor.openFile('ocean/index.ts');
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    await editor.page.locator('.squiggly-error').first().waitFor();
    await editor.runCommand('Poolsense: Select Stack');
    await editor.pick('prod');
    await shootFindings(editor);
    // An edit since the last commit, for the panel to show.
    const program = join(sandbox.workspace, 'ocean/index.ts');
    writeFileSync(program, readFileSync(program, 'utf8').replace('osDiskSizeGb: 128', 'osDiskSizeGb: 256'));
    await shootPanel(editor, extraFolder);
  } finally {
    await server.stop();
    sandbox.remove();
  }
}

async function shootFindings(editor: Workbench): Promise<void> {
  await editor.runCommand('Poolsense: Preview Resource Args');
  await editor.page.locator('.monaco-editor[data-uri^="poolsense-args"] .view-line').first().waitFor();
  for (let step = 0; step < 3; step++) await editor.runCommand('Increase Editor Width');
  await editor.page.locator('.codelens-decoration', { hasText: '6-24 nodes' }).first().waitFor();
  await editor.page.locator('.statusbar .codicon-loading').first().waitFor({ state: 'detached' });
  await editor.goTo(15, 8);
  await editor.showHover(/Copy args.*Quick Fix/s);
  await editor.page.screenshot({ path: 'docs/images/editor.png' });
  await editor.page.keyboard.press('Escape');
}

async function shootPanel(editor: Workbench, extraFolder: string | undefined): Promise<void> {
  await editor.page.setViewportSize({ width: 1440, height: 780 });
  await editor.runCommand('View: Close Editors in Other Groups');
  await editor.page
    .locator('.view-line', { hasText: /osDiskSizeGb:\s256/ })
    .first()
    .waitFor();
  await editor.goTo(23, 5);
  await editor.runCommand('Poolsense: Open Preview Panel');
  await editor.webview.locator('#changes').waitFor();
  for (let step = 0; step < 2; step++) await editor.runCommand('Decrease Editor Width');
  await editor.page.screenshot({ path: 'docs/images/panel.png' });
  if (extraFolder === undefined) return;
  for (const [name, theme] of Object.entries(OTHER_THEMES)) {
    await editor.runCommand('Preferences: Color Theme');
    await editor.pick(theme);
    await editor.webview.locator(`body.vscode-${name}`).waitFor();
    await editor.page.screenshot({ path: join(extraFolder, `panel-${name}.png`) });
  }
}

void main(process.argv[2]);
