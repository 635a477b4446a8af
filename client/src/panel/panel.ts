import { commands, Disposable, Selection, type TextEditor, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { Commands, type PanelQuery, type Place } from '../../../server/src/protocol';
import { messageOf } from '../errors';
import type { Server } from '../server';
import { sourceEditor, targetOf } from '../target';
import type { Action, Update } from './messages';
import { pageHtml } from './page';

const NO_POOLS = 'This file declares no node pools. Open a pool file, a Pulumi program or a Crossplane manifest.';

/** The webview beside the editor. There is at most one, and it follows the cursor. */
export class PreviewPanel implements Disposable {
  #view?: WebviewPanel;
  #query?: PanelQuery;
  /** The last file that had resources to show. */
  #shownUri?: string;
  #refreshes = 0;
  /** Going to a value's origin moves the cursor, but must not swap the resource that is being read. */
  #revealed?: Selection | 'pending';

  constructor(
    private readonly server: Server,
    private readonly assets: Uri,
  ) {}

  async show(argument: unknown): Promise<void> {
    this.#query = targetOf(argument);
    if (this.#view) this.#view.reveal(undefined, true);
    else this.#view = this.#create();
    await this.#refresh();
  }

  dispose(): void {
    this.#view?.dispose();
  }

  #create(): WebviewPanel {
    const view = window.createWebviewPanel(
      'poolsense.panel',
      'Pool Preview',
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableForms: false, enableFindWidget: true, localResourceRoots: [this.assets] },
    );
    const subscriptions = Disposable.from(
      view.webview.onDidReceiveMessage((action: Action) => this.#perform(action)),
      this.server.onDidAnalyze(() => this.#refresh()),
      window.onDidChangeActiveTextEditor((editor) => this.#follow(editor)),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.#follow(textEditor)),
    );
    view.onDidDispose(() => {
      subscriptions.dispose();
      this.#view = this.#shownUri = undefined;
    });
    view.webview.html = pageHtml(view.webview, this.assets);
    return view;
  }

  async #follow(editor: TextEditor | undefined): Promise<void> {
    if (editor?.document.uri.scheme !== 'file') return;
    if (this.#revealed === 'pending' || this.#revealed?.isEqual(editor.selection)) return;
    this.#revealed = undefined;
    const uri = editor.document.uri.toString();
    const { line } = editor.selection.active;
    if (uri === this.#query?.uri && line === this.#query.line) return;
    this.#query = { ...this.#query, uri, line };
    await this.#refresh();
  }

  async #perform(action: Action): Promise<void> {
    switch (action.type) {
      case 'ready':
        return this.#refresh();
      case 'choose':
        this.#query &&= { uri: this.#query.uri, key: action.key };
        return this.#refresh();
      case 'reveal':
        return this.#reveal(action.place);
      case 'pickStack':
        return commands.executeCommand(Commands.selectStack);
    }
  }

  async #reveal({ uri, start, end }: Place): Promise<void> {
    const visible = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    const viewColumn = (visible ?? sourceEditor())?.viewColumn ?? ViewColumn.Beside;
    const selection = new Selection(start.line, start.character, end.line, end.character);
    this.#revealed = 'pending';
    try {
      await window.showTextDocument(Uri.parse(uri), { viewColumn, selection });
    } finally {
      this.#revealed = selection;
    }
  }

  async #refresh(): Promise<void> {
    const query = this.#query;
    if (!query || !this.#view?.visible) return;
    const turn = ++this.#refreshes;
    const update = await this.#load(query);
    if (turn !== this.#refreshes) return;
    if ('panel' in update) {
      this.#shownUri = query.uri;
      this.#query = { ...query, key: update.panel.shown.key };
    } else if (this.#shownUri !== undefined && this.#shownUri !== query.uri) {
      // A look at some other file leaves the panel as it was.
      this.#query = { uri: this.#shownUri, key: query.key };
      return this.#refresh();
    }
    await this.#post(update);
  }

  async #load(query: PanelQuery): Promise<Update> {
    try {
      const panel = await this.server.request('poolsense/panel', query);
      return panel ? { panel } : { notice: NO_POOLS };
    } catch (error) {
      return { notice: messageOf(error) };
    }
  }

  async #post(update: Update): Promise<void> {
    await this.#view?.webview.postMessage(update);
  }
}
