import { posix } from 'node:path';
import { readIfPossible } from '../../model/host';
import { stringAt } from '../../model/value';
import { type DetectedVersion, notInstalled, type VersionQuery } from '../versions';
import { readDocuments } from './documents';
import { YAML_FILES } from './files';

/** From the nearest project's `packages`: `gcp: gcp@9.37.0`, or `gcp: { version: 9.37.0 }`. */
export function detectVersion({ files, folders, provider }: VersionQuery): DetectedVersion | undefined {
  const path = folders
    .flatMap((folder) => YAML_FILES.versionFiles.map((name) => posix.join(folder, name)))
    .find((file) => readIfPossible(files, file) !== undefined);
  const text = path && readIfPossible(files, path);
  if (!path || !text?.includes('packages')) return undefined;
  const root = readDocuments({ path, text }, 'pulumi')[0]?.root;
  return notInstalled(
    stringAt(root, 'packages', provider, 'version') ?? stringAt(root, 'packages', provider)?.split('@').at(-1),
  );
}
