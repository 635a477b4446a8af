import type { Language } from '../language';
import { YamlEditor } from './editor';
import { YAML_FILES } from './files';
import { programFileOf } from './pulumi/reading';
import { YamlReader } from './reader';
import { detectVersion } from './versions';
import { PULUMI_YAML_WRITER } from './writer';

export const YAML: Language = {
  files: YAML_FILES,
  open: (toolkit) => ({ reader: new YamlReader(toolkit), editor: new YamlEditor(toolkit.catalog) }),
  entryOf: programFileOf,
  writer: () => PULUMI_YAML_WRITER,
  detectVersion,
};
