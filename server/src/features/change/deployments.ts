import { languageOf } from '../../languages/files';
import { spanKey } from '../../model/span';
import type { Subject } from '../../rules/engine/subject';
import { checkedRuns } from '../check/merge';
import { loadedByProgram, previewName } from '../preview';
import { analysesOf } from '../workspace/programs';
import type { Workspace } from '../workspace/workspace';

/** What is deployed together: one stack of a project, or all the files that stand alone. */
export interface Deployment {
  readonly stack?: string;
  readonly projectFile?: string;
  readonly subjects: Subject[];
  /** Some of it could not be read, so a resource that is missing may still be there. */
  incomplete: boolean;
  /** A component's aliases reach its children, but components are not recorded: only the text can tell. */
  mentionsAliases?: boolean;
}

export const STANDALONE = '';

export function deploymentsOf(workspace: Workspace, paths: readonly string[], stack?: string): Map<string, Deployment> {
  const analyses = [...new Set(paths.flatMap((path) => analysesOf(workspace, path)))];
  const isLoaded = loadedByProgram(analyses.flatMap(({ runs }) => runs.flatMap(({ resources }) => resources)));
  const standalone: Deployment = { subjects: [], incomplete: false };
  const deployments = new Map([[STANDALONE, standalone]]);
  const seen = new Set<string>();
  for (const analysis of analyses) {
    const { project, isProject, entry, problems } = analysis;
    // Code that its project never reaches is not deployed.
    if (project && !isProject && languageOf(entry)?.id !== 'yaml') continue;
    const isBroken = problems.some(({ severity }) => severity === 'error');
    standalone.incomplete ||= isBroken && !isProject;
    const mentionsAliases = [...analysis.reached].some((path) => /aliases/i.test(workspace.sources.lines(path).text));
    const runs = checkedRuns(analysis, stack);
    for (const run of runs.filter((one) => one === runs.find((other) => other.stack.name === one.stack.name))) {
      const deployment: Deployment = isProject
        ? { stack: run.stack.name, projectFile: project?.file, subjects: [], incomplete: isBroken }
        : standalone;
      if (isProject) deployments.set(`${project?.file ?? ''}\n${run.stack.name ?? ''}`, deployment);
      deployment.incomplete ||= run.gaps.length > 0;
      deployment.mentionsAliases ||= mentionsAliases;
      for (const subject of run.resourceSet.subjects.filter(({ schema, resource }) => schema && !isLoaded(resource))) {
        const key = `${spanKey(subject.resource.span)} ${previewName(subject.resource)}`;
        if (isProject || !seen.has(key)) deployment.subjects.push(subject);
        seen.add(key);
      }
    }
  }
  return deployments;
}
