import { languageOf } from '../../languages/files';
import type { Reading, Run } from '../../languages/reader';
import { type InputKind, recognize } from '../../languages/recognize';
import { PROJECT_FILES, projectProblems } from '../../languages/yaml/project';
import { type Finding, problem } from '../../model/finding';
import { UnreadableFile } from '../../model/host';
import { isProjectFile, isSettingsFile, isStackFile, SETTINGS_FILE } from '../../model/inputs';
import { NO_STACK, type Project } from '../../model/project';
import type { Resource } from '../../model/resource';
import type { Span } from '../../model/span';
import type { ResourceSet } from '../../rules/engine/resource-set';
import type { RuleResults } from '../../rules/engine/runner';
import { providerVersion } from '../versions/provider-version';
import { LeavingLink } from './links';
import type { ReadObserver, Workspace } from './workspace';

/** One program, or one file that stands alone, read and checked. */
export interface Analysis extends Reading {
  readonly entry: string;
  readonly project?: Project;
  readonly runs: readonly CheckedRun[];
  /** The entry, and the files that it imports or loads. */
  readonly reached: ReadonlySet<string>;
}

export interface CheckedRun extends Run {
  readonly resourceSet: ResourceSet;
  readonly results: ReadonlyMap<Resource, RuleResults>;
}

/** The analyses that have something to say about a file. Call `workspace.prepare` first. */
export function analysesOf(workspace: Workspace, path: string): Analysis[] {
  if (languageOf(path) === undefined)
    return workspace.named.has(path) && isSkipped(workspace, path) ? [analyze(workspace, path)] : [];
  const kind = kindOf(workspace, path);
  const project = kind === 'manifest' ? undefined : workspace.projectOf(path);
  const entry = project && workspace.entryOf(project);
  const program = entry === undefined ? undefined : analyze(workspace, entry);
  const isPart = program?.reached.has(path) ?? false;
  const configures = isProjectFile(path) || isStackFile(path);
  // A pool file is checked by itself too, for the documents that the program leaves unused.
  const standsAlone = kind ? !isPart || kind === 'pool' : !isPart && isSkipped(workspace, path);
  const own = standsAlone ? analyze(workspace, path) : undefined;
  return [...new Set([isPart || configures ? program : undefined, own])].filter((analysis) => analysis !== undefined);
}

/** Those of `analysesOf`, and the programs analysed so far that import or load the file from outside their project. */
export function analysesUsing(workspace: Workspace, path: string): Analysis[] {
  const own = analysesOf(workspace, path);
  const entries = workspace.sources.readersOf(path).flatMap((key) => /^analysis (.*)/s.exec(key)?.[1] ?? []);
  const others = entries.map((entry) => analyze(workspace, entry)).filter(({ reached }) => reached.has(path));
  return [...new Set([...own, ...others])];
}

export function kindOf(workspace: Workspace, path: string): InputKind | undefined {
  try {
    return recognize(path, workspace.sources.read(path) ?? '');
  } catch (error) {
    if (error instanceof UnreadableFile) return recognize(path, error.head);
    throw error;
  }
}

export function analyze(workspace: Workspace, entry: string): Analysis {
  return workspace.sources.derive(`analysis ${entry}`, () => {
    const reached = new Set([entry]);
    const project = workspace.projectOf(entry);
    const skipped = new Map<string, Finding>();
    const onSkip = (path: string, { rule, message }: LeavingLink): void => {
      reached.add(path);
      skipped.set(path, problem(rule, topOf(path), message));
    };
    const reading = read(workspace, entry, project, { onRead: (path) => reached.add(path), onSkip });
    if (reading.runs.length > 0) findSkippedSettings(workspace, entry, onSkip);
    const runs = reading.runs.map((run) => {
      const resourceSet = resourceSetOf(workspace, run);
      return { ...run, resourceSet, results: run.previewOnly ? new Map() : workspace.rules.check(resourceSet) };
    });
    const isConfigured = project && runs.some(({ stack, resources }) => stack !== NO_STACK && resources.length > 0);
    const ofProject = isConfigured
      ? projectProblems(project, workspace.confinedTo(workspace.boundaryOf(entry)), entry)
      : [];
    return {
      ...reading,
      problems: [...reading.problems, ...ofProject, ...skipped.values()],
      entry,
      project,
      reached,
      runs,
    };
  });
}

/** `path` stands in for the resources' file where they were read from a scratch copy. */
export function resourceSetOf(workspace: Workspace, { resources, stack }: Run, path?: string): ResourceSet {
  return workspace.rules.resourceSetOf(resources, stack, (resource, type) =>
    providerVersion(workspace, path ?? resource.span.file, resource, type),
  );
}

function read(workspace: Workspace, path: string, project: Project | undefined, observer: ReadObserver): Reading {
  const nothing = (...problems: Finding[]): Reading => ({ runs: [], problems, secrets: [] });
  const top = topOf(path);
  try {
    const text = workspace.sources.read(path);
    const files = workspace.confinedTo(workspace.boundaryOf(path), observer);
    return (
      (text === undefined ? undefined : workspace.readerFor(path)?.read({ path, text }, { files, project })) ??
      nothing()
    );
  } catch (error) {
    // Without its text, only a file's name or use can tell that it is ours.
    if (error instanceof LeavingLink && !isKnownInput(workspace, path, project))
      return nothing(problem(error.rule, top, error.message, 'info'));
    if (error instanceof UnreadableFile) return nothing(problem(error.rule, top, error.message));
    return nothing(
      problem('input/internal-error', top, `Poolsense failed, so this file was not checked: ${String(error)}`),
    );
  }
}

function topOf(file: string): Span {
  return { file, start: 0, end: 0 };
}

function isSkipped({ sources }: Workspace, path: string): boolean {
  return sources.derive(`skipped ${path}`, () => {
    sources.dependOn(path);
    return sources.leavingLink(path) !== undefined;
  });
}

function isKnownInput(workspace: Workspace, path: string, project: Project | undefined): boolean {
  const hasOurName =
    recognize(path, '') !== undefined || [isProjectFile, isStackFile, isSettingsFile].some((is) => is(path));
  return hasOurName || workspace.named.has(path) || (project !== undefined && workspace.entryOf(project) === path);
}

/** Tells of the settings, project and stack files that bear on the entry, but are links that leave. */
function findSkippedSettings(workspace: Workspace, entry: string, onSkip: ReadObserver['onSkip']): void {
  const settings = workspace.nearest(entry, [SETTINGS_FILE]);
  const link = settings === undefined ? undefined : workspace.sources.leavingLink(settings);
  if (settings !== undefined && link) onSkip?.(settings, link);
  const projectFile = workspace.nearest(entry, PROJECT_FILES);
  if (projectFile === undefined || kindOf(workspace, entry) === 'manifest') return;
  for (const [path, link] of workspace.readProject(projectFile).skipped) onSkip?.(path, link);
}
