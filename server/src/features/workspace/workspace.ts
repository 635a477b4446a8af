import { posix } from 'node:path';
import { Catalog } from '../../catalog/catalog';
import { createLanguages, type Languages } from '../../languages';
import type { Editor } from '../../languages/editor';
import type { Reader } from '../../languages/reader';
import { PROJECT_FILES, readProject } from '../../languages/yaml/project';
import { type Files, type Host, readIfPossible, type Revision } from '../../model/host';
import { type LanguageId, languageOf } from '../../model/inputs';
import { ancestors, isInside } from '../../model/paths';
import type { Project } from '../../model/project';
import { RULES } from '../../rules';
import { RuleRunner } from '../../rules/engine/run';
import { Sources } from './sources';

const RUNTIME_LANGUAGES = new Map<string | undefined, LanguageId>([
  ['nodejs', 'typescript'],
  ['bun', 'typescript'],
  ['python', 'python'],
  ['go', 'go'],
  ['yaml', 'yaml'],
]);

/** A repository as it was at the revision that edits are compared with. */
export interface Baseline extends Revision {
  readonly workspace: Workspace;
}

/** The state that all features share. */
export class Workspace {
  readonly sources: Sources;
  readonly catalog: Catalog;
  readonly rules = new RuleRunner(RULES);
  baselines: readonly Baseline[] = [];
  readonly #languages: Languages;

  constructor(
    readonly host: Host,
    /** The editor's folders, or the command line's working directory and paths. */
    public roots: readonly string[],
  ) {
    this.sources = new Sources(host.files);
    this.catalog = new Catalog(host.assets);
    this.#languages = createLanguages({ assets: host.assets, catalog: this.catalog });
  }

  readerFor(path: string): Reader | undefined {
    const language = languageOf(path);
    return language && this.#languages[language].reader;
  }

  editorFor(path: string): Editor | undefined {
    const language = languageOf(path);
    return language && this.#languages[language].editor;
  }

  /** Goes back to the disk's text, and frees what was kept for typing. */
  close(path: string): void {
    this.sources.setBuffer(path, undefined);
    this.readerFor(path)?.forget(path);
  }

  /** Loads the grammars that work on this file needs. All else is synchronous, so no edit can come between. */
  async prepare(path: string): Promise<void> {
    for (const language of [languageOf(path), RUNTIME_LANGUAGES.get(this.projectOf(path)?.runtime)]) {
      if (language && language !== 'yaml') await this.host.assets.loadGrammar(language);
    }
  }

  /** The project of the nearest `Pulumi.yaml`. */
  projectOf(path: string): Project | undefined {
    const file = this.nearest(path, PROJECT_FILES);
    if (file === undefined) return undefined;
    return this.sources.derive(`project ${file}`, () => readProject(file, this.confinedTo(this.boundaryOf(file))));
  }

  entryOf(project: Project): string | undefined {
    const language = RUNTIME_LANGUAGES.get(project.runtime);
    return (
      language && this.#languages[language].reader.entryOf(project, this.confinedTo(this.boundaryOf(project.file)))
    );
  }

  /** The nearest file with one of these names, beside `path` or above it. */
  nearest(path: string, names: readonly string[]): string | undefined {
    const directory = posix.dirname(path);
    return this.sources.derive(`nearest ${names.join()} ${directory}`, () =>
      ancestors(directory)
        .flatMap((folder) => names.map((name) => posix.join(folder, name)))
        .find((candidate) => readIfPossible(this.sources, candidate) !== undefined),
    );
  }

  /** The folders that a program which includes this file may read from. */
  boundaryOf(path: string): string[] {
    return [...this.roots, posix.dirname(this.nearest(path, PROJECT_FILES) ?? path)];
  }

  /** Nothing outside the workspace is read because a program names it, even through a symbolic link. */
  confinedTo(folders: readonly string[], onRead?: (path: string) => void): Files {
    const { sources } = this;
    let real: string[] | undefined;
    const isAllowed = (path: string): boolean => {
      real ??= folders.flatMap((folder) => [folder, sources.realPath(folder)]);
      const target = sources.realPath(path);
      return real.some((folder) => isInside(folder, target));
    };
    return {
      read: (path) => {
        const text = isAllowed(path) ? sources.read(path) : undefined;
        if (text !== undefined) onRead?.(path);
        return text;
      },
      list: (directory) => (isAllowed(directory) ? sources.list(directory) : []),
      realPath: (path) => sources.realPath(path),
    };
  }
}
