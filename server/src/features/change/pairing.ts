import { languageOf } from '../../model/inputs';
import { spanKey } from '../../model/span';
import { walk } from '../../model/value';
import type { Subject } from '../../rules/engine/subject';
import { checkedRuns } from '../check/merge';
import { loadedByProgram, previewName, previewValue } from '../preview';
import { analysesOf } from '../workspace/analysis';
import type { Workspace } from '../workspace/workspace';

/** What is deployed together: one stack of a project, or all the files that stand alone. */
export interface Deployment {
  readonly stack?: string;
  readonly projectFile?: string;
  readonly subjects: Subject[];
  /** Some of it could not be read, so a resource that is missing may still be there. */
  incomplete: boolean;
}

export interface Pair {
  readonly before: Subject;
  readonly after: Subject;
  /** Renamed without an alias, which deploys as a deletion and a creation. */
  readonly isRenamed: boolean;
}

export const STANDALONE = '';

export function deploymentsOf(workspace: Workspace, paths: readonly string[], stack?: string): Map<string, Deployment> {
  const analyses = [...new Set(paths.flatMap((path) => analysesOf(workspace, path)))];
  const isLoaded = loadedByProgram(analyses.flatMap(({ runs }) => runs.flatMap(({ resources }) => resources)));
  const standalone: Deployment = { subjects: [], incomplete: false };
  const deployments = new Map([[STANDALONE, standalone]]);
  const seen = new Set<string>();
  for (const analysis of analyses) {
    const { project, entry, problems } = analysis;
    const isProgram = project !== undefined && workspace.entryOf(project) === entry;
    // Code that its project never reaches is not deployed.
    if (project && !isProgram && languageOf(entry) !== 'yaml') continue;
    const isBroken = problems.some(({ severity }) => severity === 'error');
    standalone.incomplete ||= isBroken && !isProgram;
    const runs = checkedRuns(analysis, stack);
    for (const run of runs.filter((one) => one === runs.find((other) => other.stack.name === one.stack.name))) {
      const deployment = isProgram
        ? { stack: run.stack.name, projectFile: project.file, subjects: [], incomplete: isBroken }
        : standalone;
      if (isProgram) deployments.set(`${project.file}\n${run.stack.name ?? ''}`, deployment);
      deployment.incomplete ||= run.incomplete ?? false;
      for (const subject of run.program.subjects.filter(({ schema, resource }) => schema && !isLoaded(resource))) {
        const key = `${spanKey(subject.resource.span)} ${previewName(subject.resource)}`;
        if (isProgram || !seen.has(key)) deployment.subjects.push(subject);
        seen.add(key);
      }
    }
  }
  return deployments;
}

/** Matches each resource at the base with what it has become. */
export function pairUp(before: readonly Subject[], after: readonly Subject[]): { pairs: Pair[]; removed: Subject[] } {
  const [old, added] = [new Set(before), new Set(after)];
  const pairs: Pair[] = [];
  const match = (
    keyBefore: (subject: Subject) => string,
    keysAfter: (subject: Subject) => string[],
    isRenamed = false,
  ): void => {
    const waiting = new Map<string, Subject[]>();
    for (const subject of old) waiting.set(keyBefore(subject), [...(waiting.get(keyBefore(subject)) ?? []), subject]);
    for (const subject of added) {
      const earlier = keysAfter(subject)
        .flatMap((key) => waiting.get(key) ?? [])
        .find((one) => old.has(one));
      if (!earlier) continue;
      pairs.push({ before: earlier, after: subject, isRenamed: isRenamed && isCertainlyRenamed(earlier, subject) });
      old.delete(earlier);
      added.delete(subject);
    }
  };
  const matchBy = (key: (subject: Subject) => string, isRenamed = false): void =>
    match(key, (subject) => [key(subject)], isRenamed);

  // Overlays for several environments repeat a name, so the file decides first.
  matchBy((subject) => `${identity(subject)} ${subject.resource.span.file}`);
  matchBy((subject) => `${identity(subject)} ${content(subject)}`);
  matchBy(identity);
  match(identity, (subject) => aliasesOf(subject).map((name) => identity(subject, name)));
  matchBy((subject) => `${family(subject)} ${content(subject)}`, true);
  return { pairs, removed: [...old].filter((subject) => ![...added].some((other) => mayBe(other, subject))) };
}

/** The same across API versions and files. */
export function identity(subject: Subject, name = previewName(subject.resource)): string {
  return `${family(subject)} ${subject.namespace.string ?? ''} ${name}`;
}

function family({ type }: Subject): string {
  return type.token.replace(/\/v1beta\d\//, '/');
}

function content({ resource }: Subject): string {
  return JSON.stringify(previewValue(resource.args));
}

function aliasesOf({ resource }: Subject): string[] {
  const names: string[] = [];
  walk(resource.options, (value, [option]) => {
    if (option === 'aliases' && value.kind === 'scalar') names.push(String(value.value).split('::').at(-1) ?? '');
  });
  return names;
}

function isCertainlyRenamed(before: Subject, after: Subject): boolean {
  return before.name.scalar !== undefined && !mayBe(after, before) && !before.resource.conditional;
}

/** An unknown name or alias could be the old one. */
function mayBe(current: Subject, old: Subject): boolean {
  const aliases = current.options.child('aliases');
  const isVague = current.name.scalar === undefined || (!aliases.isAbsent && aliases.json === undefined);
  return isVague && family(current) === family(old);
}
