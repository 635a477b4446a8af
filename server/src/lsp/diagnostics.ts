import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from 'vscode-languageserver/node';
import { check } from '../features/check/check';
import { messageWithStacks } from '../features/check/merge';
import { typeCheckerReports } from '../features/check/overlap';
import { analysesOf } from '../features/workspace/analysis';
import type { Finding } from '../model/finding';
import { isPoolFile, isStackFile } from '../model/inputs';
import type { Span } from '../model/span';
import { firstLineOf } from '../model/text';
import { findRule } from '../rules';
import { rangeOf } from './positions';
import type { Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Hint,
};

/** The findings to mark in one file. In a stack file, those are the values that cause findings elsewhere. */
export function findingsIn(session: Session, path: string): Finding[] {
  const { workspace, documents, checkers } = session;
  const programs = isPoolFile(path) ? [...documents.keys()].filter((other) => !isPoolFile(other)) : [];
  const beside = programs.flatMap((other) => analysesOf(workspace, other));
  const hasOwnSyntaxCheck = checkers.includes(documents.get(path)?.languageId ?? '');
  return check(workspace, [path], { beside })
    .filter(
      (finding) =>
        !(finding.rule === 'input/syntax' && hasOwnSyntaxCheck) && !typeCheckerReports(workspace, checkers, finding),
    )
    .flatMap((finding) => (finding.span.file === path ? [finding] : isStackFile(path) ? echoes(finding, path) : []));
}

function echoes(finding: Finding, path: string): Finding[] {
  const related = [{ span: finding.span, message: 'The value is used here.' }];
  const places = new Map(
    finding.related.filter(({ span }) => span.file === path).map(({ span }) => [span.start, span]),
  );
  return [...places.values()].map((span) => ({ ...finding, span, related }));
}

export function diagnosticOf(session: Session, finding: Finding): Diagnostic {
  const { workspace } = session;
  const range = (span: Span): Range => rangeOf(workspace, firstLineOf(workspace.sources.lines(span.file).text, span));
  const href = findRule(finding.rule)?.source;
  return {
    range: range(finding.span),
    severity: SEVERITIES[finding.severity],
    source: 'poolsense',
    code: finding.rule,
    codeDescription: href === undefined ? undefined : { href },
    message: messageWithStacks(finding),
    tags: finding.deprecated ? [DiagnosticTag.Deprecated] : undefined,
    relatedInformation: finding.related.map(({ span, message }) => ({
      location: { uri: session.uriOf(span.file), range: range(span) },
      message,
    })),
  };
}
