import {
  commands,
  type Diagnostic,
  languages,
  type Position,
  Range,
  type TextDocument,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import { until } from './wait';

export function fixture(path: string): Uri {
  return Uri.joinPath(workspace.workspaceFolders![0]!.uri, path);
}

export async function open(path: string): Promise<TextDocument> {
  return (await window.showTextDocument(fixture(path), { viewColumn: 1 })).document;
}

export function positionOf(document: TextDocument, text: string): Position {
  const offset = document.getText().indexOf(text);
  if (offset < 0) throw new Error(`${document.fileName} has no "${text}".`);
  return document.positionAt(offset);
}

export async function replace(document: TextDocument, old: string, text: string): Promise<void> {
  const start = positionOf(document, old);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(start, document.positionAt(document.offsetAt(start) + old.length)), text);
  await workspace.applyEdit(edit);
}

export function findingIn(uri: Uri, rule: string): Diagnostic | undefined {
  return languages.getDiagnostics(uri).find(({ code }) => (typeof code === 'object' ? code.value : code) === rule);
}

export function hasTab(label: string): boolean {
  return window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => tab.label.includes(label)));
}

/** Runs a command that shows a list, and takes the first item. */
export async function runTakingFirstChoice(command: string): Promise<void> {
  let isDone = false;
  void commands.executeCommand(command).then(() => (isDone = true));
  await until(`${command} to end`, async () => {
    await commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    return isDone;
  });
}
