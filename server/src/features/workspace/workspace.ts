import { posix } from 'node:path';
import { Catalog } from '../../catalog/catalog';
import { openLanguages, type OpenLanguages } from '../../languages';
import type { Editor } from '../../languages/editor';
import { languageOf, languageOfRuntime } from '../../languages/files';
import type { Reader } from '../../languages/reader';
import { PROJECT_FILES, readProject } from '../../languages/yaml/project';
import { type Files, type Host, readIfPossible, type Revision } from '../../model/host';
import { ancestors, isInside } from '../../model/paths';
import type { Project } from '../../model/project';
import { PLATFORMS, RULES } from '../../rules';
import { RuleRunner } from '../../rules/engine/runner';
import { type LeavingLink, leavingLink } from './links';
import { Sources } from './sources';

/** A repository as it was at the revision that edits are compared with. */
export interface Baseline extends Revision {
  readonly workspace: Workspace;
}

/** Is told of each file that a program reads, and of each file or folder that a link kept from it. */
export interface ReadObserver {
  onRead?(path: string): void;
  onSkip?(path: string, link: LeavingLink): void;
}

/** The state that all features share. */
export class Workspace {
  readonly sources: Sources;
  readonly catalog: Catalog;
  readonly rules: RuleRunner;
  baselines: readonly Baseline[] = [];
  readonly #languages: OpenLanguages;

  constructor(
    readonly host: Host,
    /** The editor's folders, or the command line's working directory and paths. */
    public roots: readonly string[],
    /** What the command line names, other than its roots. */
    readonly named: ReadonlySet<string> = new Set(),
  ) {
    this.sources = new Sources(host.files, () => this.roots);
    this.catalog = Catalog.of(host.assets);
    this.rules = new RuleRunner(RULES, PLATFORMS, this.catalog);
    this.#languages = openLanguages({ assets: host.assets, catalog: this.catalog });
  }

  readerFor(path: string): Reader | undefined {
    const language = languageOf(path);
    return language && this.#languages[language.id].reader;
  }

  editorFor(path: string): Editor | undefined {
    const language = languageOf(path);
    return language && this.#languages[language.id].editor;
  }

  /** Goes back to the disk's text, and frees what was kept for typing. */
  close(path: string): void {
    this.sources.setBuffer(path, undefined);
    this.readerFor(path)?.forget(path);
  }

  /** Loads the grammars that work on this file needs. All else is synchronous, so no edit can come between. */
  async prepare(path: string): Promise<void> {
    for (const language of [languageOf(path), languageOfRuntime(this.projectOf(path)?.runtime)]) {
      if (language?.grammar) await this.host.assets.loadGrammar(language.id);
    }
  }

  /** The project of the nearest `Pulumi.yaml`. */
  projectOf(path: string): Project | undefined {
    const file = this.nearest(path, PROJECT_FILES);
    return file === undefined ? undefined : this.readProject(file).project;
  }

  /** `skipped` has the project's own files that links kept from being read. */
  readProject(file: string): { project?: Project; skipped: ReadonlyMap<string, LeavingLink> } {
    return this.sources.derive(`project ${file}`, () => {
      const skipped = new Map<string, LeavingLink>();
      const files = this.confinedTo(this.boundaryOf(file), { onSkip: (path, link) => skipped.set(path, link) });
      return { project: readProject(file, files), skipped };
    });
  }

  entryOf(project: Project): string | undefined {
    const language = languageOfRuntime(project.runtime);
    let skipped: string | undefined;
    const files = this.confinedTo(this.boundaryOf(project.file), { onSkip: (path) => (skipped ??= path) });
    // An entry point that can't be read is still the entry point, and gets a finding.
    return language && (this.#languages[language.id].reader.entryOf(project, files) ?? skipped);
  }

  /** The nearest file with one of these names, beside `path` or above it. */
  nearest(path: string, names: readonly string[]): string | undefined {
    const directory = posix.dirname(path);
    return this.sources.derive(`nearest ${names.join()} ${directory}`, () =>
      ancestors(directory)
        .flatMap((folder) => names.map((name) => posix.join(folder, name)))
        .find(
          (candidate) => readIfPossible(this.sources, candidate) !== undefined || this.sources.leavingLink(candidate),
        ),
    );
  }

  /** The folders that a program which includes this file may read from. */
  boundaryOf(path: string): string[] {
    return [...this.roots, posix.dirname(this.nearest(path, PROJECT_FILES) ?? path)];
  }

  /** Nothing outside these folders is read because a program names it. A link in them may lead elsewhere in the repository. */
  confinedTo(folders: readonly string[], observer: ReadObserver = {}): Files {
    const { sources } = this;
    let real: string[] | undefined;
    const isAllowed = (path: string): boolean => {
      real ??= folders.flatMap((folder) => [folder, sources.realPath(folder)]);
      const target = sources.realPath(path);
      if (!real.some((folder) => isInside(folder, path) || isInside(folder, target))) return false;
      const link =
        target === path ? undefined : (sources.leavingLink(path) ?? leavingLink(this.host.files, folders, path));
      if (!link) return true;
      // What was computed without the file must be dropped when a real one takes the link's place.
      sources.dependOn(path);
      observer.onSkip?.(path, link);
      return false;
    };
    return {
      read: (path) => {
        const text = isAllowed(path) ? sources.read(path) : undefined;
        if (text !== undefined) observer.onRead?.(path);
        return text;
      },
      list: (directory) => (isAllowed(directory) ? sources.list(directory) : []),
      realPath: (path) => sources.realPath(path),
    };
  }
}
