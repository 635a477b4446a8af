import { posix } from 'node:path';
import { CHECKED_TYPES, findType, isCrossplane } from '../catalog/types';
import { outlineOf } from '../languages/code/writing/outline';
import { goWriter } from '../languages/go/writer';
import { POOL_FILE_WRITER, PULUMI_YAML_WRITER } from '../languages/pulumi-yaml-writer';
import { PYTHON_WRITER } from '../languages/python/writer';
import { TYPESCRIPT_WRITER } from '../languages/typescript/writer';
import type { Writer } from '../languages/writer';
import type { Resource } from '../model/resource';
import type { ConvertForm } from '../protocol';
import { previewedResources } from './preview';
import { Refusal } from './refusal';
import { providerVersion } from './versions/provider-version';
import { analysesOf } from './workspace/analysis';
import type { Workspace } from './workspace/workspace';

/** The file's Pulumi resources as a whole program in another form. Call `workspace.prepare` first. */
export function convert(workspace: Workspace, path: string, form: ConvertForm): string {
  const name = posix.basename(path);
  const problem = analysesOf(workspace, path)
    .flatMap(({ problems }) => problems)
    .find(({ rule, severity, span }) => rule.startsWith('input/') && severity === 'error' && span.file === path);
  if (problem) throw new Refusal(`${name} can't be converted. ${problem.message}`);

  const all = previewedResources(workspace, [path]);
  const resources = all.filter((resource) => {
    const type = findType(resource.type);
    return type && !isCrossplane(type);
  });
  if (resources.length === 0) {
    const cause =
      all.length > 0
        ? 'only Crossplane resources, and only Pulumi resources can be converted'
        : 'no Pulumi node pools to convert';
    throw new Refusal(`${name} has ${cause}.`);
  }
  const { catalog } = workspace;
  const writers: Record<ConvertForm, Writer> = {
    typescript: TYPESCRIPT_WRITER,
    python: PYTHON_WRITER,
    go: goWriter(catalog),
    yaml: PULUMI_YAML_WRITER,
    pool: POOL_FILE_WRITER,
  };
  const writer = writers[form];
  const outline = outlineOf(resources, {
    catalog,
    writer,
    majorOf: (resource) => majorOf(workspace, resource),
    textAt: ({ file, start, end }) => workspace.sources.lines(file).text.slice(start, end),
  });
  return writer.write(outline);
}

/** The provider major that the original pins, else the newest that we know. */
function majorOf(workspace: Workspace, resource: Resource): number {
  const provider = findType(resource.type)?.provider;
  const type = CHECKED_TYPES.find((candidate) => candidate.provider === provider);
  if (!type) return 1;
  const known = Object.keys(workspace.catalog.schema(type).versions).map(Number);
  return providerVersion(workspace, resource.span.file, resource, type).major ?? Math.max(...known);
}
