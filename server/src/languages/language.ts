import type { Catalog } from '../catalog/catalog';
import type { Editor } from './editor';
import type { LanguageFiles, LanguageId } from './files';
import type { Reader, Toolkit } from './reader';
import type { DetectedVersion, VersionQuery } from './versions';
import type { Writer } from './writer';

/** All that the rest of Poolsense knows about a language. Each folder's `index.ts` exports one. */
export interface Language {
  readonly files: LanguageFiles<LanguageId>;
  /** Called once for each workspace, as a reader and an editor keep what they have parsed. */
  open(toolkit: Toolkit): OpenLanguage;
  writer(catalog: Catalog): Writer;
  /** Asks what is installed, then what is locked, then what is declared. */
  detectVersion(query: VersionQuery): DetectedVersion | undefined;
}

export interface OpenLanguage {
  readonly reader: Reader;
  readonly editor: Editor;
}
