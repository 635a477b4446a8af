import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from 'vscode-languageserver/node';
import { suppressionFor } from '../features/check/suppress';
import { fixInBulk } from '../features/fix/bulk';
import { offeredFixes } from '../features/fix/offer';
import type { Finding } from '../model/finding';
import { isStackFile } from '../model/inputs';
import { difference, type TextEdit } from '../model/span';
import { firstLineOf } from '../model/text';
import { Commands } from '../protocol';
import { diagnosticOf, findingsIn } from './diagnostics';
import { editOf } from './positions';
import type { Session } from './session';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.poolsense`;

export function codeActions(session: Session, path: string, { range, context }: CodeActionParams): CodeAction[] {
  const isAskedFor = (kind: string): boolean | undefined =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`));
  const [start, end] = [session.offsetAt(path, range.start), session.offsetAt(path, range.end)];
  const { text } = session.workspace.sources.lines(path);
  const isInRange = ({ span }: Finding): boolean => span.start <= end && start <= firstLineOf(text, span).end;
  const findings = isAskedFor(CodeActionKind.QuickFix) === false ? [] : findingsIn(session, path).filter(isInRange);
  return [
    ...findings.flatMap((finding) => quickFixes(session, finding)),
    ...findings.flatMap((finding) => otherActions(session, finding)),
    ...(isAskedFor(FIX_ALL) ? fixAll(session, path) : []),
  ];
}

function quickFixes(session: Session, finding: Finding): CodeAction[] {
  return offeredFixes(session.workspace, finding).flatMap((fix, index) => {
    const edits = fix.edits();
    const action = {
      ...quickFix(session, finding, fix.title),
      isPreferred: index === 0 && fix.safe,
      edit: workspaceEdit(session, edits),
    };
    return edits.size > 0 ? [action] : [];
  });
}

function otherActions(session: Session, finding: Finding): CodeAction[] {
  const { rule, span } = finding;
  const actions: CodeAction[] = [];
  // In a stack file the mark is an echo, and the comment would belong at the resource.
  const comment = isStackFile(span.file) ? undefined : suppressionFor(session.workspace, finding);
  if (comment)
    actions.push({
      ...quickFix(session, finding, `Ignore here: ${rule}`),
      edit: workspaceEdit(session, new Map([[span.file, comment]])),
    });
  if (session.settings.hasCommands) {
    const title = `Explain ${rule}`;
    actions.push({
      ...quickFix(session, finding, title),
      command: { title, command: Commands.explainRule, arguments: [rule] },
    });
  }
  return actions;
}

function fixAll(session: Session, path: string): CodeAction[] {
  const { workspace } = session;
  const { sources } = workspace;
  const fixed = sources.supposing(path, sources.lines(path).text, () =>
    fixInBulk(workspace, () => findingsIn(session, path), { mayEdit: (file) => file === path }),
  );
  const edits = new Map([...fixed].map(([file, { text }]) => [file, difference(sources.lines(file).text, text)]));
  return edits.size > 0
    ? [{ title: 'Apply all safe Poolsense fixes', kind: FIX_ALL, edit: workspaceEdit(session, edits) }]
    : [];
}

function quickFix(session: Session, finding: Finding, title: string): CodeAction {
  return { title, kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOf(session, finding)] };
}

function workspaceEdit(session: Session, edits: ReadonlyMap<string, TextEdit>): WorkspaceEdit {
  return {
    changes: Object.fromEntries(
      [...edits].map(([file, edit]) => [session.uriOf(file), [editOf(session.workspace, file, edit)]]),
    ),
  };
}
