import type { Catalog } from '../../catalog/catalog';
import type { TextEdit } from '../../model/span';
import type { Cursor, Editor, SourceEdit } from '../editor';
import type { SourceFile } from '../reader';
import { cursorIn } from './cursor';
import { Draft } from './draft';
import { type Edits, insert, remove, rename, replace, unwrap, wrap } from './edits';
import { parse } from './parse';
import { isJsonFile, type Section, sectionAt, sectionsOf } from './sections';
import { childNamed, childrenOf, isEmpty, type Slot, slotsAt, textOf } from './tree';

interface Remembered {
  readonly file: SourceFile;
  readonly sections: readonly Section[];
  parsed?: { readonly section: Section; readonly draft?: Draft };
}

export class YamlEditor implements Editor {
  /** Every fix that is offered is first tried, so one text is asked about many times in a row. */
  #last?: Remembered;

  constructor(private readonly catalog: Catalog) {}

  cursorAt(file: SourceFile, offset: number): Cursor | undefined {
    const section = sectionAt(this.#remember(file).sections, offset);
    return section && cursorIn(file, section, offset, this.catalog);
  }

  edit(file: SourceFile, edit: SourceEdit): readonly TextEdit[] | undefined {
    const draft = this.#draftAt(file, edit.at.start);
    if (!draft) return undefined;
    const { start, end } = edit.at;
    const slots = slotsAt(draft.root, start);
    const value = slots.find(({ node }) => node.start === start);
    const entry = slots.findLast(({ key }) => key?.start === start);
    switch (edit.op) {
      case 'replace':
        return value && replace(draft, value, edit.value);
      case 'insert': {
        const holder = value ?? entry?.parent;
        return holder && insert(draft, holder, edit.key, edit.value);
      }
      case 'remove': {
        // A list item that is a map starts where its first key does.
        const target = value?.parent?.node.kind === 'list' && end > (entry?.key?.end ?? 0) ? value : entry;
        return target && remove(draft, target);
      }
      case 'rename':
        return entry && rename(draft, entry, edit.key);
      case 'wrap':
        return value && wrap(draft, value);
      case 'unwrap':
        return value && unwrap(draft, value);
      case 'ignore-changes': {
        const resource = [value, entry].find((slot) => slot && textOf(childNamed(slot, 'type', true)?.node));
        return resource && ignoreChanges(draft, resource, edit.path);
      }
    }
  }

  lineComment(path: string): string | undefined {
    return isJsonFile(path) ? undefined : '#';
  }

  #remember(file: SourceFile): Remembered {
    if (this.#last?.file.path !== file.path || this.#last.file.text !== file.text)
      this.#last = { file, sections: sectionsOf(file) };
    return this.#last;
  }

  #draftAt(file: SourceFile, offset: number): Draft | undefined {
    const last = this.#remember(file);
    const section = sectionAt(last.sections, offset);
    if (section && last.parsed?.section !== section) {
      const { root, errors } = parse(section);
      last.parsed = { section, draft: root && errors.length === 0 ? new Draft(file, section, root) : undefined };
    }
    return section && last.parsed?.draft;
  }
}

function ignoreChanges(draft: Draft, resource: Slot, path: string): Edits {
  const options = childNamed(resource, 'options', true);
  if (!options) return insert(draft, resource, 'options', { ignoreChanges: [path] });
  if (isEmpty(options.node)) return replace(draft, options, { ignoreChanges: [path] });
  const list = childNamed(options, 'ignoreChanges', true);
  if (!list) return childNamed(options, '<<') ? undefined : insert(draft, options, 'ignoreChanges', [path]);
  if (isEmpty(list.node)) return replace(draft, list, [path]);
  return childrenOf(list).some(({ node }) => textOf(node) === path) ? [] : insert(draft, list, undefined, path);
}
