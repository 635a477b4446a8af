import { posix } from 'node:path';
import type { ProviderId } from '../../catalog/providers';
import type { ResourceType } from '../../catalog/resource-type';
import { LANGUAGES } from '../../languages';
import { languageOf } from '../../languages/files';
import type { DetectedVersion, VersionQuery, VersionReader } from '../../languages/versions';
import { readIfPossible } from '../../model/host';
import { isPoolFile } from '../../model/inputs';
import { ancestors } from '../../model/paths';
import type { Resource } from '../../model/resource';
import { stringAt } from '../../model/value';
import { ProviderVersion } from '../../model/version';
import { settingsOf } from '../settings/settings';
import type { Sources } from '../workspace/sources';
import type { Workspace } from '../workspace/workspace';
import { crossplaneRelease } from './crossplane';

/** The provider release that a resource in the file at `path` will meet. */
export function providerVersion(
  workspace: Workspace,
  path: string,
  resource: Resource,
  type: ResourceType,
): ProviderVersion {
  const option = stringAt(resource.options, 'version');
  if (option !== undefined) return ProviderVersion.of(option);
  const isNamespaced = type.token.includes('.m.');
  const { provider } = type;
  const { providerRange } = resource;
  return workspace.sources.derive(`version ${provider} ${isNamespaced} ${providerRange ?? ''} ${path}`, () => {
    const setting = settingsOf(workspace, path).providers.get(provider);
    if (setting) return setting;
    if (provider !== 'crossplane-azure')
      return ProviderVersion.of(detect(workspace, path, provider, providerRange)?.range ?? providerRange);
    const release = crossplaneRelease(workspace, path);
    return isNamespaced && !release.isAtLeast('2.0.0') ? ProviderVersion.of('2.x') : release;
  });
}

export function isSdkInstalled(workspace: Workspace, path: string, provider: ProviderId): boolean {
  return detect(workspace, path, provider)?.isInstalled ?? false;
}

function detect(
  workspace: Workspace,
  path: string,
  provider: ProviderId,
  imported?: string,
): DetectedVersion | undefined {
  const { sources } = workspace;
  const directory = posix.dirname(path);
  const id = languageOf(path)?.id ?? 'yaml';
  // A pool file may be loaded by a program in any language.
  const languages = isPoolFile(path) ? Object.values(LANGUAGES) : [LANGUAGES[id]];
  return sources.derive(`sdk ${provider} ${imported ?? ''} ${isPoolFile(path) || id} ${directory}`, () => {
    const folders = ancestors(directory);
    const query: VersionQuery = {
      provider,
      major: ProviderVersion.of(imported).major,
      folders,
      files: sources,
      installed: sources.installed,
      nearest: (readers) => nearestVersions(sources, folders, provider, readers),
    };
    return languages.reduce<DetectedVersion | undefined>((found, one) => found ?? one.detectVersion(query), undefined);
  });
}

function nearestVersions(
  sources: Sources,
  folders: readonly string[],
  provider: ProviderId,
  readers: Readonly<Record<string, VersionReader>>,
): readonly string[] {
  for (const folder of folders) {
    for (const [name, read] of Object.entries(readers)) {
      const path = posix.join(folder, name);
      const text = readIfPossible(sources, path);
      if (!text || !/pulumi/i.test(text)) continue;
      // One large lock file may serve hundreds of folders.
      const versions = sources.derive(`versions ${provider} ${path}`, () => read(sources.read(path) ?? '', provider));
      if (versions.length > 0) return versions;
    }
  }
  return [];
}
