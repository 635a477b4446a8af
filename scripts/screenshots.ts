// Redraws docs/images from the real editor. Given a folder, it also saves the panel there in the other themes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCodeServer } from '../test/editor/driver/code-server';
import { createSandbox } from '../test/editor/driver/sandbox';
import { Workbench } from '../test/editor/driver/workbench';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.glyphMargin': false,
  'editor.lightbulb.enabled': 'off',
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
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
  const program = join(sandbox.workspace, 'ocean/index.ts');
  const edited = readFileSync(program, 'utf8').replace('osDiskSizeGb: 128', 'osDiskSizeGb: 256');
  writeFileSync(program, edited);
  const server = await startCodeServer(sandbox, { settings: SETTINGS, viewport: { width: 1200, height: 620 } });
  try {
    const editor = await Workbench.open(server);
    await editor.openFile('ocean/index.ts');
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    await editor.page.locator('.squiggly-error').first().waitFor();
    await editor.runCommand('Poolsense: Select Stack');
    await editor.pick('prod');
    await shootFindings(editor);
    await shootPanel(editor, extraFolder);
  } finally {
    await server.stop();
    sandbox.remove();
  }
}

async function shootFindings(editor: Workbench): Promise<void> {
  await editor.runCommand('Poolsense: Preview Resource Args');
  await editor.page.locator('.monaco-editor[data-uri^="poolsense-args"] .view-line').first().waitFor();
  await narrowSecondColumn(editor);
  await editor.page.locator('.codelens-decoration a').first().waitFor();
  await editor.goTo(13, 8);
  await editor.showHover('Preview');
  await editor.page.screenshot({ path: 'docs/images/editor.png' });
  await editor.page.keyboard.press('Escape');
}

async function shootPanel(editor: Workbench, extraFolder: string | undefined): Promise<void> {
  await editor.page.setViewportSize({ width: 1200, height: 1080 });
  await editor.runCommand('View: Close Editors in Other Groups');
  await editor.goTo(21, 5);
  await editor.runCommand('Poolsense: Open Preview Panel');
  await editor.webview.locator('#changes').waitFor();
  await narrowSecondColumn(editor);
  await editor.page.screenshot({ path: 'docs/images/panel.png' });
  if (extraFolder === undefined) return;
  for (const [name, theme] of Object.entries(OTHER_THEMES)) {
    await editor.runCommand('Preferences: Color Theme');
    await editor.pick(theme);
    await editor.webview.locator(`body.vscode-${name}`).waitFor();
    await editor.page.screenshot({ path: join(extraFolder, `panel-${name}.png`) });
  }
}

async function narrowSecondColumn(editor: Workbench): Promise<void> {
  for (let step = 0; step < 2; step++) await editor.runCommand('Increase Editor Width');
}

void main(process.argv[2]);
