import { distinctRelated, type Finding } from '../../model/finding';
import { spanKey } from '../../model/span';
import type { Analysis, CheckedRun } from '../workspace/analysis';

const MAX_RELATED = 20;

/** An analysis's findings, with those that repeat across stacks or loop turns made one. */
export function mergedFindings(analysis: Analysis, stack?: string): Finding[] {
  const found = checkedRuns(analysis, stack).flatMap((run) =>
    [...run.results.values()].flatMap(({ findings }) => findings.map((finding) => inStack(finding, run.stack.name))),
  );
  return [...analysis.problems, ...mergeRepeats(found)];
}

export function inStack(finding: Finding, stack: string | undefined): Finding {
  return stack === undefined ? finding : { ...finding, stacks: [stack] };
}

export function mergeRepeats(findings: readonly Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const key = findingKey(finding);
    const first = merged.get(key);
    merged.set(key, first ? combine(first, finding) : finding);
  }
  return [...merged.values()];
}

/** With a stack named, a program that has stacks is checked in that one alone. */
export function checkedRuns({ runs }: Analysis, stack?: string): CheckedRun[] {
  return runs.filter((run) => !run.previewOnly && (stack === undefined || (run.stack.name ?? stack) === stack));
}

export function findingKey({ rule, span, message }: Finding): string {
  return `${rule} ${spanKey(span)} ${message}`;
}

function combine(first: Finding, next: Finding): Finding {
  return {
    ...first,
    related: distinctRelated([...first.related, ...next.related]).slice(0, MAX_RELATED),
    stacks: first.stacks && [...new Set([...first.stacks, ...(next.stacks ?? [])])],
  };
}

/** The message, for formats that have no other place for the stacks. */
export function messageWithStacks({ message, stacks }: Finding): string {
  return stacks ? `${message} (${stacks.length === 1 ? 'stack' : 'stacks'} ${stacks.join(', ')})` : message;
}
