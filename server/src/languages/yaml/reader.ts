import { toArguments } from '../../catalog/arguments';
import { findCheckedType, fullToken } from '../../catalog/types';
import { NO_STACK } from '../../model/project';
import type { Resource } from '../../model/resource';
import { emptyMap, stringAt, unknown, type Value, valueAt, walk } from '../../model/value';
import type { Reader, Reading, SourceFile, Toolkit } from '../reader';
import { readDocuments } from './documents';

export class YamlReader implements Reader {
  constructor(private readonly toolkit: Toolkit) {}

  entryOf(): string | undefined {
    return undefined;
  }

  read(entry: SourceFile): Reading {
    const documents = readDocuments(entry, entry.text.includes('apiVersion') ? 'kubectl' : 'pulumi');
    const resources = documents.flatMap(({ root }) => (root && this.#resource(root)) ?? []);
    for (const resource of resources) {
      walk(resource.args, (value) => {
        const [text, name, attribute = ''] = /^\$\{([\w-]+)\.(.+)\}$/.exec(stringAt(value) ?? '') ?? [];
        const target = resources.find((other) => stringAt(other.name) === name);
        if (text)
          Object.assign(value, unknown(text, value.span), { output: target && { resource: target, attribute } });
      });
    }
    return {
      runs: [{ stack: NO_STACK, resources }],
      problems: documents.flatMap(({ problems }) => problems),
      secrets: [],
    };
  }

  forget(path: string): void {
    void path;
  }

  #resource(root: Value): Resource | undefined {
    if (root.kind !== 'map') return undefined;
    const isManifest = root.entries.has('apiVersion');
    const type = fullToken(
      isManifest
        ? `${stringAt(root, 'apiVersion') ?? ''}/${stringAt(root, 'kind') ?? ''}`
        : (stringAt(root, 'type') ?? ''),
    );
    const typeSpan = valueAt(root, [isManifest ? 'kind' : 'type'])?.span;
    if (type === undefined || !typeSpan) return undefined;
    const checked = findCheckedType(type);
    const args = valueAt(root, isManifest ? ['spec', 'forProvider'] : ['properties']) ?? emptyMap(typeSpan);
    return {
      type,
      typeSpan,
      span: root.span,
      name: valueAt(root, isManifest ? ['metadata', 'name'] : ['name']) ?? unknown('name', typeSpan),
      args: toArguments(args, checked && this.toolkit.catalog.schema(checked).args, 'camel'),
      options: valueAt(root, ['options']) ?? emptyMap(typeSpan),
      manifest: isManifest ? root : undefined,
      notation: { spelling: 'camel', coercion: isManifest ? 'none' : 'typed' },
    };
  }
}
