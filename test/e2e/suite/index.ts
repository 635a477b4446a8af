// Runs inside the editor's extension host. The steps share one window, and run in order.
import assert from 'node:assert/strict';
import {
  type CodeAction,
  type CodeLens,
  commands,
  type CompletionList,
  DiagnosticSeverity,
  env,
  extensions,
  type Hover,
  type MarkdownString,
  window,
  workspace,
} from 'vscode';
import { Commands } from '../../../server/src/protocol';
import { findingIn, fixture, hasTab, open, positionOf, replace, runTakingFirstChoice } from './editing';
import { until } from './wait';

const POOL_FILE = 'pools/web.pool.yaml';
const PROGRAM = 'ocean/index.ts';
const LOCAL_DNS = 'aks/local-dns-needs-vcpus';

const { executeCommand } = commands;

const STEPS: Record<string, () => Promise<void>> = {
  async 'starts by itself, and reports a finding in a pool file'() {
    const document = await open(POOL_FILE);
    const finding = await until('the finding', () => findingIn(document.uri, LOCAL_DNS));
    assert.equal(document.languageId, 'poolsense');
    assert.equal(finding.severity, DiagnosticSeverity.Error);
    assert.match(finding.message, /4 vCPUs/);
  },

  async 'declares each command'() {
    const manifest = extensions.getExtension('poolsense.poolsense')!.packageJSON;
    const declared = manifest.contributes.commands.map(({ command }: { command: string }) => command);
    assert.deepEqual(declared.sort(), Object.values(Commands).sort());
  },

  async 'completes a value'() {
    const document = await open(POOL_FILE);
    const at = positionOf(document, 'Linux');
    const { items } = await executeCommand<CompletionList>('vscode.executeCompletionItemProvider', document.uri, at);
    assert.ok(items.some(({ label }) => (typeof label === 'string' ? label : label.label) === 'Windows'));
  },

  async 'hovers over a field, trusting only our own commands'() {
    const document = await open(POOL_FILE);
    const at = positionOf(document, 'osType');
    const [hover] = await executeCommand<Hover[]>('vscode.executeHoverProvider', document.uri, at);
    const { value, isTrusted } = hover!.contents[0] as MarkdownString;
    assert.match(value, /Windows/);
    assert.deepEqual(isTrusted, { enabledCommands: Object.values(Commands) });
  },

  async 'fixes the finding'() {
    const { uri } = await open(POOL_FILE);
    const { range } = findingIn(uri, LOCAL_DNS)!;
    const [fix] = await executeCommand<CodeAction[]>('vscode.executeCodeActionProvider', uri, range, 'quickfix', 1);
    await workspace.applyEdit(fix!.edit!);
    await until('the finding to go', () => !findingIn(uri, LOCAL_DNS));
  },

  async 'previews from a code lens, and follows edits'() {
    const document = await open(POOL_FILE);
    const lenses = await executeCommand<CodeLens[]>('vscode.executeCodeLensProvider', document.uri, 10);
    const lens = lenses.find(({ command }) => command?.command === Commands.previewArgs)!.command!;
    await executeCommand(lens.command, ...lens.arguments!);
    const preview = workspace.textDocuments.find(({ uri }) => uri.scheme === 'poolsense-args')!;
    assert.match(preview.getText(), /maxCount: 10\n/);
    await replace(document, 'maxCount: 10', 'maxCount: 12');
    await until('the preview to follow', () => preview.getText().includes('maxCount: 12'));
  },

  async 'copies the args as JSON'() {
    await open(POOL_FILE);
    await executeCommand(Commands.copyArgs);
    assert.equal(JSON.parse(await env.clipboard.readText()).maxCount, 12);
  },

  async 'copies the file as TypeScript'() {
    await open(POOL_FILE);
    await runTakingFirstChoice(Commands.copyAs);
    assert.match(await env.clipboard.readText(), /new spotinst\.azure\.OceanNpVirtualNodeGroup\(/);
  },

  async 'explains a rule'() {
    await executeCommand(Commands.explainRule, LOCAL_DNS);
    await until('the page', () => hasTab('local-dns-needs-vcpus'));
    const page = await until('its text', () =>
      workspace.textDocuments.find(({ uri }) => uri.scheme === 'poolsense-rule'),
    );
    assert.match(page.getText(), /LocalDNS/);
  },

  async 'previews a program for the stack that is picked'() {
    const { uri } = await open(PROGRAM);
    await until('the finding', () => findingIn(uri, 'ocean/encryption-needs-preferred-sizes'));
    await executeCommand(Commands.previewArgs);
    const preview = workspace.textDocuments.find(({ uri }) => uri.path === '/index.ts.args.yaml')!;
    assert.match(preview.getText(), /maxCount: 10\n/);
    await runTakingFirstChoice(Commands.selectStack);
    await until('the values of dev', () => preview.getText().includes('maxCount: 4\n'));
  },

  async 'notices a change on disk'() {
    const preview = workspace.textDocuments.find(({ uri }) => uri.path === '/index.ts.args.yaml')!;
    await workspace.fs.writeFile(fixture('ocean/Pulumi.dev.yaml'), Buffer.from('config:\n  ocean:maxNodes: 5\n'));
    await until('the new value', () => preview.getText().includes('maxCount: 5\n'));
  },

  async 'opens the panel'() {
    await open(PROGRAM);
    await executeCommand(Commands.openPanel);
    await until('the panel', () => hasTab('Pool Preview'));
  },

  async 'makes a new pool file'() {
    await open(POOL_FILE);
    await runTakingFirstChoice(Commands.newPoolFile);
    const { document } = window.activeTextEditor!;
    assert.notEqual(document.uri.path, fixture(POOL_FILE).path);
    assert.match(document.uri.path, /\/pools\/[\w-]+\.pool\.yaml$/);
    assert.match(document.getText(), /^type: /m);
  },

  async 'checks files that are not open'() {
    await executeCommand(Commands.checkWorkspace);
    await until('the finding', () => findingIn(fixture('pools/batch.pool.json'), 'pool/min-exceeds-max'));
  },

  async 'still checks after a restart'() {
    const document = await open(POOL_FILE);
    await executeCommand(Commands.restartServer);
    await replace(document, 'minCount: 2', 'minCount: 20');
    await until('the finding', () => findingIn(document.uri, 'pool/min-exceeds-max'));
  },
};

export async function run(): Promise<void> {
  for (const [name, step] of Object.entries(STEPS)) {
    const start = Date.now();
    try {
      await step();
      console.log(`ok ${name} (${Date.now() - start} ms)`);
    } catch (error) {
      console.log(`not ok ${name}`);
      throw error;
    }
  }
}
