import { TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { pathOf } from './positions';
import type { Publisher } from './publisher';
import type { Session } from './session';

/** Keeps the service in step with the editor's buffers and with the disk. */
export function syncFiles(session: Session, publisher: Publisher, isWatched: () => boolean): void {
  const { service, connection } = session;
  const documents = new TextDocuments(TextDocument);

  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    // Without a watcher, opening a file is the best sign that the disk may have changed.
    if (!session.documents.has(path) && !isWatched()) service.forgetDisk();
    session.documents.set(path, document);
    service.setBuffer(path, document.getText());
    publisher.schedule(path);
  });

  documents.onDidSave(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined || isWatched()) return;
    service.fileChanged(path);
    publisher.schedule();
  });

  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    session.documents.delete(path);
    service.close(path);
    publisher.closed(path, document.uri);
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of changes.flatMap(({ uri }) => pathOf(uri) ?? [])) service.fileChanged(path);
    publisher.schedule();
  });

  documents.listen(connection);
}
