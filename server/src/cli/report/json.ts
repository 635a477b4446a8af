import { offeredFixes } from '../../features/fix/offer';
import { jsonText } from '../output';
import { type Outcome, placeOf } from './report';

export function jsonReport({ workspace, findings, fixed }: Outcome): string {
  const rows = findings.map((finding) => ({
    ...placeOf(workspace, finding.span),
    severity: finding.severity,
    rule: finding.rule,
    message: finding.message,
    stacks: finding.stacks ?? [],
    related: finding.related.map(({ span, message }) => {
      const { file, line, column } = placeOf(workspace, span);
      return { file, line, column, message };
    }),
    fixes: offeredFixes(workspace, finding).map(({ title, safe }) => ({ title, safe })),
  }));
  return jsonText({ findings: rows, fixed });
}
