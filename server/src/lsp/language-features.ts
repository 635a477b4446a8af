import { type CodeLens, MarkupKind } from 'vscode-languageserver/node';
import { declarationsIn, inlayHints, summarize } from '../features/hints';
import { hover } from '../features/hover/hover';
import { Commands, type ResourceTarget } from '../protocol';
import { codeActions } from './actions';
import { rangeOf } from './positions';
import type { Session } from './session';

/** Answers the protocol's own requests, apart from completion. */
export function serveLanguageFeatures(session: Session): void {
  const { connection, workspace } = session;

  connection.onHover(({ textDocument: { uri }, position }) =>
    session.withFile(uri, (path) => {
      const options = { stack: session.stack, commandsFor: session.settings.hasCommands ? uri : undefined };
      const found = hover(workspace, path, session.offsetAt(path, position), options);
      return (
        found && {
          contents: { kind: MarkupKind.Markdown, value: found.markdown },
          range: rangeOf(workspace, found.span),
        }
      );
    }),
  );

  connection.onCodeAction((params) =>
    session.withFile(params.textDocument.uri, (path) => codeActions(session, path, params)),
  );

  connection.languages.inlayHint.on(({ textDocument, range }) =>
    session.withFile(textDocument.uri, (file) => {
      const span = { file, start: session.offsetAt(file, range.start), end: session.offsetAt(file, range.end) };
      const hints = session.settings.inlayHints === false ? [] : inlayHints(workspace, span, session.stack);
      return hints.map(({ offset, label }) => ({
        position: workspace.sources.lines(file).positionAt(offset),
        label,
        paddingLeft: true,
      }));
    }),
  );

  connection.onCodeLens(({ textDocument: { uri } }) => session.withFile(uri, (path) => codeLenses(session, path, uri)));

  // Only the lenses on screen are resolved, and a summary can take a pass over a whole machine table.
  connection.onCodeLensResolve(async (lens) => {
    const { offset, ...target } = lens.data as ResourceTarget & { offset: number };
    const summary = await session.withFile(target.uri, (path) =>
      summarize(declarationsIn(workspace, path, session.stack).get(offset) ?? []),
    );
    const command = session.settings.hasCommands ? Commands.openPanel : '';
    return { ...lens, command: { title: summary ?? 'Capacity unknown', command, arguments: [target] } };
  });
}

function codeLenses({ workspace, settings, stack }: Session, file: string, uri: string): CodeLens[] {
  const declarations = settings.codeLens === false ? [] : [...declarationsIn(workspace, file, stack)];
  return declarations.flatMap(([offset, subjects]) => {
    const range = rangeOf(workspace, { file, start: offset, end: offset });
    const target = { uri, line: range.start.line };
    const summary = { range, data: { ...target, offset } };
    const preview = { range, command: { title: 'Preview args', command: Commands.previewArgs, arguments: [target] } };
    return [
      ...(subjects.some(({ pools }) => pools.length > 0) ? [summary] : []),
      ...(settings.hasCommands ? [preview] : []),
    ];
  });
}
