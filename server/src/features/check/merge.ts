import type { Finding, Related } from '../../model/finding';
import { spanKey } from '../../model/span';
import type { Analysis, CheckedRun } from '../workspace/analysis';

/** An analysis's findings, with those that repeat across stacks or loop turns made one. */
export function mergedFindings(analysis: Analysis, stack?: string): Finding[] {
  const merged = new Map<string, Finding>();
  for (const run of checkedRuns(analysis, stack)) {
    const stacks = run.stack.name === undefined ? undefined : [run.stack.name];
    for (const { findings } of run.verdicts.values()) {
      for (const finding of findings) {
        const key = findingKey(finding);
        const first = merged.get(key);
        merged.set(key, first ? combine(first, { ...finding, stacks }) : stacks ? { ...finding, stacks } : finding);
      }
    }
  }
  return [...analysis.problems, ...merged.values()];
}

/** With a stack named, a program that has stacks is checked in that one alone. */
export function checkedRuns({ runs }: Analysis, stack?: string): CheckedRun[] {
  return runs.filter((run) => !run.previewOnly && (stack === undefined || (run.stack.name ?? stack) === stack));
}

export function findingKey({ rule, span, message }: Finding): string {
  return `${rule} ${spanKey(span)} ${message}`;
}

function combine(first: Finding, next: Finding): Finding {
  const key = ({ span, message }: Related): string => `${spanKey(span)} ${message}`;
  const known = new Set(first.related.map(key));
  return {
    ...first,
    related: [...first.related, ...next.related.filter((related) => !known.has(key(related)))],
    stacks: first.stacks && [...new Set([...first.stacks, ...(next.stacks ?? [])])],
  };
}
