import { posix } from 'node:path';
import {
  Disposable,
  EventEmitter,
  type TextDocumentChangeEvent,
  type TextDocumentContentProvider,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { Server } from '../server';
import { isTarget, targetOf } from '../target';

const SCHEME = 'poolsense-args';

/** Read-only documents that show a file's resulting args. Each has its source's URI as its query. */
export class PreviewDocuments implements TextDocumentContentProvider, Disposable {
  readonly #changed = new EventEmitter<Uri>();
  readonly onDidChange = this.#changed.event;
  /** By source: the line of the resource, where only one is shown. */
  readonly #lines = new Map<string, number | undefined>();
  readonly #subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.#subscriptions = Disposable.from(
      this.#changed,
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      workspace.onDidChangeTextDocument((event) => this.#keepToResource(event)),
      server.onDidAnalyze(() => this.#refresh()),
    );
  }

  /** A lens or a hover shows its own resource; a menu or the palette shows the whole file. */
  async show(argument: unknown): Promise<void> {
    const source = Uri.parse(targetOf(argument).uri);
    this.#lines.set(source.toString(), isTarget(argument) ? argument.line : undefined);
    this.#refresh();
    const uri = Uri.from({
      scheme: SCHEME,
      path: `/${posix.basename(source.path)}.args.yaml`,
      query: source.toString(),
    });
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  async provideTextDocumentContent({ query }: Uri): Promise<string> {
    const { yaml, resources } = await this.server.request('poolsense/preview', {
      uri: query,
      line: this.#lines.get(query),
    });
    return resources.length > 0 ? yaml : '# This file declares no node pools.\n';
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #refresh(): void {
    for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) this.#changed.fire(uri);
  }

  /** An edit above the resource moves it. */
  #keepToResource({ document, contentChanges }: TextDocumentChangeEvent): void {
    let line = this.#lines.get(document.uri.toString());
    if (line === undefined) return;
    for (const { range, text } of contentChanges) {
      const isAbove = range.end.line < line || (range.end.line === line && range.end.character === 0);
      if (isAbove) line += text.split('\n').length - 1 - (range.end.line - range.start.line);
    }
    this.#lines.set(document.uri.toString(), line);
  }
}
