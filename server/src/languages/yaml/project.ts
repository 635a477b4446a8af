import { posix } from 'node:path';
import { type Files, readIfPossible } from '../../model/host';
import { resolvePath } from '../../model/paths';
import type { Project, Stack } from '../../model/project';
import { type Entry, secret, stringAt, type Value, valueAt } from '../../model/value';
import { readDocuments } from './documents';

export const PROJECT_FILES = ['Pulumi.yaml', 'Pulumi.yml', 'Pulumi.json'];

/** Reads a project file and its stack files. */
export function readProject(file: string, files: Files): Project | undefined {
  const root = readRoot(file, files);
  if (!root) return undefined;
  const directory = posix.dirname(file);
  const name = stringAt(root, 'name') ?? '';
  const qualify = (key: string): string => (key.includes(':') ? key : `${name}:${key}`);

  const defaults = new Map<string, Value>();
  for (const [key, { value }] of entriesOf(valueAt(root, ['config']))) {
    const given = value.kind === 'map' ? (valueAt(value, ['value']) ?? valueAt(value, ['default'])) : value;
    if (given) defaults.set(qualify(key), given);
  }

  const folder = resolvePath(directory, stringAt(root, 'stackConfigDir') ?? stringAt(root, 'config') ?? '.');
  const stacks = files.list(folder).flatMap((entry): Stack[] => {
    const stack = /^Pulumi\.(.+)(\.\w+)$/.exec(entry.name);
    if (!stack || stack[2] !== posix.extname(file)) return [];
    const stackFile = posix.join(folder, entry.name);
    const settings = readRoot(stackFile, files);
    const open = valueAt(settings, ['environment']) !== undefined;
    const own = [...entriesOf(valueAt(settings, ['config']))].map(
      ([key, { value }]) => [qualify(key), valueAt(value, ['secure']) ? secret(value.span) : value] as const,
    );
    return [{ name: stack[1], file: stackFile, open, config: new Map([...(open ? [] : defaults), ...own]) }];
  });

  return {
    file,
    directory,
    name,
    runtime: stringAt(root, 'runtime') ?? stringAt(root, 'runtime', 'name') ?? '',
    main: resolvePath(directory, stringAt(root, 'main') ?? '.'),
    stacks: stacks.sort((a, b) => (a.name ?? '').localeCompare(b.name ?? '')),
    defaults: { config: defaults, open: false },
  };
}

function readRoot(path: string, files: Files): Value | undefined {
  const text = readIfPossible(files, path);
  return text === undefined ? undefined : readDocuments({ path, text }, 'pulumi')[0]?.root;
}

function entriesOf(value: Value | undefined): ReadonlyMap<string, Entry> {
  return value?.kind === 'map' ? value.entries : new Map();
}
