import { TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { noticeProviderManifest } from '../features/versions/crossplane';
import { declaresPools } from '../features/workspace/discovery';
import { pathOf } from './positions';
import type { Publisher } from './publisher';
import type { Session } from './session';

/** Keeps the workspace in step with the editor's buffers and with the disk. */
export function syncFiles(session: Session, publisher: Publisher, isWatched: () => boolean): void {
  const { workspace, connection } = session;
  const { sources } = workspace;
  const documents = new TextDocuments(TextDocument);

  function changedOnDisk(path: string): void {
    sources.changedOnDisk(path);
    noticeProviderManifest(workspace, path);
    // A pool that moves to a file which git saw unchanged must not look removed.
    const isListed = workspace.baselines.some(({ changed }) => changed.includes(path));
    const matters = [workspace, ...workspace.baselines.map((baseline) => baseline.workspace)].some((side) =>
      declaresPools((file) => side.sources.peek(file), path),
    );
    if (path.includes('/.git/') || (matters && !isListed)) session.forgetBaselines();
  }

  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    // Without a watcher, opening a file is the best sign that the disk may have changed.
    if (!session.documents.has(path) && !isWatched()) sources.dropAll();
    session.documents.set(path, document);
    sources.setBuffer(path, document.getText());
    publisher.schedule(path);
  });

  documents.onDidSave(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined || isWatched()) return;
    changedOnDisk(path);
    publisher.schedule();
  });

  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    session.documents.delete(path);
    workspace.close(path);
    publisher.closed(path, document.uri);
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of changes.flatMap(({ uri }) => pathOf(uri) ?? [])) changedOnDisk(path);
    publisher.schedule();
  });

  documents.listen(connection);
}
