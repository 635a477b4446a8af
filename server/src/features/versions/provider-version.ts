import type { ResourceType } from '../../catalog/resource-type';
import { readDocuments } from '../../languages/yaml/documents';
import type { Resource } from '../../model/resource';
import { stringAt } from '../../model/value';
import { ProviderVersion } from '../../model/version';
import type { Workspace } from '../workspace/workspace';

export function providerVersion(workspace: Workspace, resource: Resource, type: ResourceType): ProviderVersion {
  const path = workspace.nearest(resource.span.file, ['poolsense.yaml']);
  const root = path ? readDocuments({ path, text: workspace.sources.read(path) ?? '' }, 'pulumi')[0]?.root : undefined;
  return ProviderVersion.of(
    stringAt(root, 'providers', type.provider) ?? (type.token.includes('.m.') ? '2.x' : resource.providerRange),
  );
}
