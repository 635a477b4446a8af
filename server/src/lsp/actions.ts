import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from 'vscode-languageserver/node';
import type { OpenFile } from '../features/service';
import type { Finding } from '../model/finding';
import type { TextEdit } from '../model/span';
import { firstLineOf } from '../model/text';
import { Commands } from '../protocol';
import { diagnosticOf } from './diagnostics';
import { editOf } from './positions';
import type { Session } from './session';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.poolsense`;

export async function codeActions(
  session: Session,
  file: OpenFile,
  { range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const isAskedFor = (kind: string): boolean | undefined =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`));
  const start = session.offsetAt(file.path, range.start);
  const end = session.offsetAt(file.path, range.end);
  const { text } = file.lines(file.path);
  const isInRange = ({ span }: Finding): boolean => span.start <= end && start <= firstLineOf(text, span).end;
  const findings =
    isAskedFor(CodeActionKind.QuickFix) === false ? [] : file.marks(session.othersFor(file)).filter(isInRange);
  return [
    ...findings.flatMap((finding) => quickFixes(session, file, finding)),
    ...findings.flatMap((finding) => otherActions(session, file, finding)),
    ...(isAskedFor(FIX_ALL) ? await fixAll(session, file) : []),
  ];
}

function quickFixes(session: Session, file: OpenFile, finding: Finding): CodeAction[] {
  return file.fixes(finding).flatMap((fix, index) => {
    const edits = fix.edits();
    const action = {
      ...quickFix(session, finding, fix.title),
      isPreferred: index === 0 && fix.safe,
      edit: workspaceEdit(session, edits),
    };
    return edits.size > 0 ? [action] : [];
  });
}

function otherActions(session: Session, file: OpenFile, finding: Finding): CodeAction[] {
  const { rule, span } = finding;
  const actions: CodeAction[] = [];
  const comment = file.suppression(finding);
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

async function fixAll(session: Session, file: OpenFile): Promise<CodeAction[]> {
  const edits = await file.safeFixes(session.othersFor(file));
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
      [...edits].map(([file, edit]) => [session.uriOf(file), [editOf(session.service, file, edit)]]),
    ),
  };
}
