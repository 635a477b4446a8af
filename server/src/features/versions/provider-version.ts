import { posix } from 'node:path';
import type { ProviderId } from '../../catalog/providers';
import type { ResourceType } from '../../catalog/resource-type';
import { isPoolFile, languageOf } from '../../model/inputs';
import { ancestors } from '../../model/paths';
import type { Resource } from '../../model/resource';
import { stringAt } from '../../model/value';
import { ProviderVersion } from '../../model/version';
import { settingsOf } from '../settings/settings';
import type { Workspace } from '../workspace/workspace';
import { crossplaneRelease } from './crossplane';
import { type Detected, ECOSYSTEMS } from './ecosystems';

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
  return detect(workspace, path, provider)?.installed ?? false;
}

function detect(workspace: Workspace, path: string, provider: ProviderId, imported?: string): Detected | undefined {
  const { sources } = workspace;
  const directory = posix.dirname(path);
  const language = languageOf(path) ?? 'yaml';
  // A pool file may be loaded by a program in any language.
  const ecosystems = isPoolFile(path) ? Object.values(ECOSYSTEMS) : [ECOSYSTEMS[language]];
  return sources.derive(`sdk ${provider} ${imported ?? ''} ${isPoolFile(path) || language} ${directory}`, () => {
    const query = {
      files: sources,
      packages: sources.installed,
      folders: ancestors(directory),
      provider,
      major: ProviderVersion.of(imported).major,
    };
    return ecosystems.reduce((found: Detected | undefined, ecosystem) => found ?? ecosystem(query), undefined);
  });
}
