import type { Span } from '../../model/span';
import { lineEnd, lineStart } from '../../model/text';
import { walk } from '../../model/value';
import { analysesOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';

const MAY_HOLD_SECRET = /secret|secure\W{0,2}:|password/i;

/** Whether the lines of `span` may be quoted in a report. Broken text has no known secrets, so words count too. */
export function isSafeToQuote(workspace: Workspace, span: Span): boolean {
  const { text } = workspace.sources.lines(span.file);
  const [start, end] = [lineStart(text, span.start), lineEnd(text, span.end)];
  return (
    !MAY_HOLD_SECRET.test(text.slice(start, end)) &&
    !secretsIn(workspace, span.file).some((secret) => secret.start <= end && start <= secret.end)
  );
}

function secretsIn(workspace: Workspace, path: string): Span[] {
  return workspace.sources.derive(`secrets ${path}`, () => {
    const analyses = analysesOf(workspace, path);
    const spans = analyses.flatMap(({ secrets }) => secrets);
    for (const { args } of analyses.flatMap(({ runs }) => runs.flatMap(({ resources }) => resources))) {
      walk(args, (value) => {
        if (value.kind === 'unknown' && value.secret) spans.push(value.origin);
      });
    }
    return spans.filter(({ file }) => file === path);
  });
}
