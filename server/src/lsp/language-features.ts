import {
  type CodeLens,
  type CompletionItem,
  CompletionItemKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
} from 'vscode-languageserver/node';
import { complete } from '../features/complete/complete';
import type { Completions } from '../features/complete/completion';
import { declarationsIn, inlayHints, summarize } from '../features/hints';
import { hover } from '../features/hover/hover';
import { withoutPlaceholders } from '../languages/editor';
import { Commands, type ResourceTarget } from '../protocol';
import { codeActions } from './actions';
import { editOf, rangeOf } from './positions';
import type { Publisher } from './publisher';
import type { Session } from './session';

const KINDS = {
  type: CompletionItemKind.Class,
  field: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  snippet: CompletionItemKind.Snippet,
};

/** Answers the protocol's own requests. */
export function serveLanguageFeatures(session: Session, publisher: Publisher, takesSnippets: () => boolean): void {
  const { connection, workspace } = session;

  connection.onCompletion(({ textDocument, position }) =>
    session.withFile(textDocument.uri, (path) => {
      const found = complete(workspace, path, session.offsetAt(path, position), session.checkers);
      publisher.giveWay();
      return found && completionItems(session, path, found, takesSnippets());
    }),
  );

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

function completionItems(
  { workspace, settings }: Session,
  path: string,
  { replace, items }: Completions,
  takesSnippets: boolean,
): CompletionItem[] {
  const range = rangeOf(workspace, { ...replace, file: path });
  // The editor filters by the text that is replaced, opening quote included.
  const [opening = ''] = /^\s*["'`]?/.exec(workspace.sources.lines(path).text.slice(replace.start, replace.end)) ?? [];
  return items.map(({ label, kind, detail, documentation, snippet, alsoEdit }, index) => ({
    label,
    kind: KINDS[kind],
    detail,
    labelDetails: detail === undefined ? undefined : { description: detail },
    documentation: documentation ? { kind: MarkupKind.Markdown, value: documentation } : undefined,
    sortText: String(index).padStart(4, '0'),
    filterText: opening + label,
    insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    insertTextMode: InsertTextMode.adjustIndentation,
    textEdit: { range, newText: takesSnippets ? snippet : withoutPlaceholders(snippet) },
    additionalTextEdits: alsoEdit?.map((edit) => editOf(workspace, path, edit)),
    command:
      kind === 'field' && settings.hasCommands
        ? { title: 'Suggest values', command: 'editor.action.triggerSuggest' }
        : undefined,
  }));
}
