import { posix } from 'node:path';
import type { Finding } from '../../model/finding';
import { type Files, readIfPossible } from '../../model/host';
import { resolvePath } from '../../model/paths';
import type { Project, Stack } from '../../model/project';
import { PlainSecrets } from '../../model/secrets';
import { mapChildren, type MapValue, newGap, secret, stringAt, type Value, valueAt } from '../../model/value';
import { nearMiss } from '../../model/words';
import { type Document, gapsIn, readDocuments } from './documents';
import { entriesOf, inAnyCase, opened } from './maps';

export const PROJECT_FILES = ['Pulumi.yaml', 'Pulumi.yml', 'Pulumi.json'];

/** A key under `config`: a bare value, or a map that describes one. */
export interface Declaration {
  readonly type?: string;
  readonly value?: Value;
  readonly isSecret: boolean;
}

/** Reads a project file and its stack files. */
export function readProject(file: string, files: Files): Project | undefined {
  const project = readFirst(file, files);
  const root = project?.root;
  if (!root) return undefined;
  const brokenProject = gapsIn(project, file)[0] ?? false;
  const directory = posix.dirname(file);
  const name = stringAt(root, 'name') ?? '';
  const declared = new Map(
    [...entriesOf(valueAt(root, ['config']))].map(([key, { value }]) => [qualified(key, name), declarationOf(value)]),
  );
  const defaults = new Map([...declared].flatMap(([key, { value }]) => (value ? [[key, value] as const] : [])));

  const readStack = (stackName: string, stackFile: string): Stack => {
    const document = readFirst(stackFile, files);
    const environment = valueAt(document?.root, ['environment']);
    const inherited = environment && newGap('environment', environment.span);
    const unread = document
      ? gapsIn(document, stackFile)[0]
      : newGap('unreadable', { file: stackFile, start: 0, end: 0 });
    const open = unread ?? inherited;
    const config = new Map(open ? [] : defaults);
    const given = [...entriesOf(valueAt(document?.root, ['config']))];
    // An alias may give a secret to another key too.
    const secrets = new PlainSecrets();
    const isSecret = (written: string): boolean => declared.get(qualified(written, name))?.isSecret === true;
    for (const [written, { value }] of given) if (isSecret(written)) secrets.addAllIn(value);
    for (const [written, entry] of given) {
      const key = qualified(written, name);
      const value = isSecret(written) ? secret(entry.value.span) : withSecrets(secrets.hideIn(entry.value));
      // An environment's objects are merged into the stack's own.
      config.set(key, inherited ? opened(value, inherited) : value);
    }
    return { name: stackName, file: stackFile, config, open: open ?? brokenProject };
  };

  const folder = resolvePath(directory, stringAt(root, 'stackConfigDir') ?? stringAt(root, 'config') ?? '.');
  const stacks = files.list(folder).flatMap((entry) => {
    const [, stackName, extension] = /^Pulumi\.(.+)(\.\w+)$/.exec(entry.name) ?? [];
    // `Pulumi.dev.deploy.yaml` holds a stack's deployment settings.
    const isStack = stackName && !entry.isFolder && extension === posix.extname(file) && !stackName.endsWith('.deploy');
    return isStack ? [readStack(stackName, posix.join(folder, entry.name))] : [];
  });

  return {
    file,
    directory,
    name,
    runtime: stringAt(root, 'runtime') ?? stringAt(root, 'runtime', 'name') ?? '',
    main: resolvePath(directory, stringAt(root, 'main') ?? '.'),
    stacks: stacks.sort((a, b) => ((a.name ?? '') < (b.name ?? '') ? -1 : 1)),
    defaults: { config: defaults, open: brokenProject },
  };
}

/** What is wrong with the text of a project's own files. The program's entry is left to its reader. */
export function projectProblems(project: Project, files: Files, entry?: string): Finding[] {
  return [project.file, ...project.stacks.flatMap(({ file }) => file ?? [])]
    .filter((file) => file !== entry)
    .flatMap((file) => readFirst(file, files)?.problems ?? []);
}

export function qualified(key: string, project: string): string {
  return key.includes(':') ? key : `${project}:${key}`;
}

export function declarationOf(written: Value): Declaration {
  if (written.kind !== 'map') return { value: withSecrets(written), isSecret: false };
  // In a broken file, the flag may stand in the part that was not read.
  const isSecret = written.open !== false || isDeclaredSecret(written);
  const value = inAnyCase(written, 'value') ?? inAnyCase(written, 'default');
  const type = stringAt(inAnyCase(written, 'type'))?.toLowerCase();
  return { type, isSecret, value: value && (isSecret ? secret(value.span) : withSecrets(value)) };
}

/** Whether the map has `secret: true`, or a slip for it. */
export function isDeclaredSecret({ entries }: MapValue): boolean {
  for (const [key, { value }] of entries) {
    if (value.kind === 'scalar' && !/^false$/i.test(String(value.value)) && nearMiss(key, ['secret'])) return true;
  }
  return false;
}

function withSecrets(value: Value): Value {
  const [key = '', ...others] = entriesOf(value).keys();
  const isCiphertext = others.length === 0 && nearMiss(key, ['secure']) !== undefined;
  const hasLostColon = /^secure[^\w-]+\S{7}/.test(stringAt(value) ?? '');
  return isCiphertext || hasLostColon ? secret(value.span) : mapChildren(value, withSecrets);
}

function readFirst(path: string, files: Files): Document | undefined {
  const text = readIfPossible(files, path);
  return text === undefined ? undefined : readDocuments({ path, text }, 'pulumi')[0];
}
