import type { Finding } from '../../model/finding';
import { analysesOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';
import { mergedFindings } from './merge';

export interface CheckOptions {
  readonly stack?: string;
}

/** The findings for these files, in order of file and position. Call `workspace.prepare` for each first. */
export function check(workspace: Workspace, paths: readonly string[], options: CheckOptions = {}): Finding[] {
  const analyses = new Set(paths.flatMap((path) => analysesOf(workspace, path)));
  return [...analyses]
    .flatMap((analysis) => mergedFindings(analysis, options.stack))
    .sort((a, b) => a.span.file.localeCompare(b.span.file) || a.span.start - b.span.start);
}
