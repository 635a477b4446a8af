import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { createMessageConnection, type Diagnostic, type PublishDiagnosticsParams } from 'vscode-languageserver/node';
import { CLI } from './disk';

/** The built server over stdio, with these folders as its workspace. */
export async function start(folders: string[], initializationOptions = {}, completionItem = {}) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio']);
  const connection = createMessageConnection(child.stdout, child.stdin);
  const published = new Map<string, Diagnostic[]>();
  connection.onNotification(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }: PublishDiagnosticsParams) => void published.set(uri, diagnostics),
  );
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  const uri = (name: string) => pathToFileURL(join(folders[0]!, name)).href;
  const capabilities = {
    textDocument: { completion: { completionItem } },
    workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
  };
  const workspaceFolders = folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: folder }));
  await connection.sendRequest('initialize', {
    processId: null,
    capabilities,
    workspaceFolders,
    initializationOptions,
  });
  let version = 0;
  return {
    uri,
    published,
    connection,
    open: (name: string, text: string, languageId = 'plaintext') =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(name), languageId, version: ++version, text },
      }),
    edit: (name: string, text: string) =>
      connection.sendNotification('textDocument/didChange', {
        textDocument: { uri: uri(name), version: ++version },
        contentChanges: [{ text }],
      }),
    ask: <T>(method: string, name: string, params = {}) =>
      connection.sendRequest<T>(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params }),
    /** Waits until the file has exactly these rules. */
    shows: (name: string, ...rules: string[]) =>
      vi.waitFor(() => expect(published.get(uri(name))?.map(({ code }) => code)).toEqual(rules), { timeout: 60_000 }),
  };
}
