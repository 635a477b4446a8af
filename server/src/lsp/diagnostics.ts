import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from 'vscode-languageserver/node';
import { findRule, messageWithStacks } from '../features/service';
import type { Finding } from '../model/finding';
import type { Span } from '../model/span';
import { firstLineOf } from '../model/text';
import { rangeOf } from './positions';
import type { Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Hint,
};

export function diagnosticOf(session: Session, finding: Finding): Diagnostic {
  const { service } = session;
  const range = (span: Span): Range => rangeOf(service, firstLineOf(service.lines(span.file).text, span));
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
