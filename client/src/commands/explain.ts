import { commands, type Disposable, type TextDocumentContentProvider, Uri, window, workspace } from 'vscode';
import type { Server } from '../server';

const SCHEME = 'poolsense-rule';

/** Each rule's page, at `/<id>.md`. */
export class RuleDocuments implements TextDocumentContentProvider, Disposable {
  readonly #registration = workspace.registerTextDocumentContentProvider(SCHEME, this);

  constructor(private readonly server: Server) {}

  async show(argument: unknown): Promise<void> {
    const rule = typeof argument === 'string' ? argument : await this.#pick();
    if (rule === undefined) return;
    if ((await this.server.request('poolsense/explain', { rule })) === null)
      throw new Error(`No rule is named ${rule}.`);
    await commands.executeCommand('markdown.showPreviewToSide', Uri.from({ scheme: SCHEME, path: `/${rule}.md` }));
  }

  provideTextDocumentContent({ path }: Uri): Promise<string | null> {
    return this.server.request('poolsense/explain', { rule: path.slice(1, -'.md'.length) });
  }

  dispose(): void {
    this.#registration.dispose();
  }

  async #pick(): Promise<string | undefined> {
    const rules = await this.server.request('poolsense/rules', {});
    const items = rules.map(({ id, severity, summary }) => ({ label: id, description: severity, detail: summary }));
    return (await window.showQuickPick(items, { placeHolder: 'Rule to explain', matchOnDetail: true }))?.label;
  }
}
