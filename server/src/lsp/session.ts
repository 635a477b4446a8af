import { posix } from 'node:path';
import type { Connection, Position } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { compareWith } from '../features/change/baseline';
import { Refusal } from '../features/refusal';
import { analysesOf } from '../features/workspace/analysis';
import { Workspace } from '../features/workspace/workspace';
import { openRevision } from '../host/git';
import { CHECKERS } from '../languages/files';
import type { Host } from '../model/host';
import { isInside } from '../model/paths';
import type { ClientSettings } from '../protocol';
import { pathOf, uriOf } from './positions';

const DEFAULT_CHECKERS = CHECKERS.filter(({ isAssumed }) => isAssumed).map(({ languageId }) => languageId);

/** One editor's connection, its open documents and its settings. */
export class Session {
  readonly workspace: Workspace;
  /** By path. */
  readonly documents = new Map<string, TextDocument>();
  settings: ClientSettings = {};
  readonly #foldersAskedAboutGit = new Set<string>();

  constructor(
    readonly connection: Connection,
    host: Host,
  ) {
    this.workspace = new Workspace(host, []);
  }

  /** The languages whose own tools we stay out of the way of. */
  get checkers(): readonly string[] {
    return this.settings.overlap === 'all' ? [] : (this.settings.otherCheckers ?? DEFAULT_CHECKERS);
  }

  get stack(): string | undefined {
    return this.settings.stack === '' ? undefined : this.settings.stack;
  }

  /** An open document keeps the URI that the editor gave it, however that is encoded. */
  uriOf(path: string): string {
    return this.documents.get(path)?.uri ?? uriOf(path);
  }

  /** Gets a file ready for the features, which are synchronous, and runs one. */
  async withFile<T>(uri: string, feature: (path: string) => T): Promise<T | undefined> {
    const path = pathOf(uri);
    if (path === undefined) return undefined;
    await this.workspace.prepare(path);
    return feature(path);
  }

  offsetAt(path: string, position: Position): number {
    return this.workspace.sources.lines(path).offsetAt(position);
  }

  /** Asks git once for each folder with pools, and not again until `forgetBaselines`. */
  async loadBaseline(path: string): Promise<void> {
    const { workspace, settings } = this;
    const folder = posix.dirname(path);
    if (settings.changeBase === 'none' || this.#foldersAskedAboutGit.has(folder)) return;
    if (workspace.baselines.some(({ root }) => isInside(root, path)) || analysesOf(workspace, path).length === 0)
      return;
    if (workspace.sources.leavingLink(path)) return;
    this.#foldersAskedAboutGit.add(folder);
    const wanted = settings.changeBase === 'auto' || settings.changeBase === '' ? undefined : settings.changeBase;
    try {
      await compareWith(workspace, openRevision(folder, wanted));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.connection.console.info(`Edits are not compared with git: ${error.message}`);
    }
  }

  forgetBaselines(): void {
    this.workspace.baselines = [];
    this.#foldersAskedAboutGit.clear();
  }
}
