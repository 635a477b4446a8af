import type { JsonObject } from '../../model/value';
import { removal } from '../fixes';
import { eachResource, type Rule } from '../rule';
import { group } from './examples';
import { SOURCES } from '../google-cloud/sources';

function shared(shareType: string, id: string): JsonObject {
  return group({ shareSettings: { shareType, projectMaps: [{ id, projectId: 'billing-prod' }] } });
}

export const SHARING_RULES: readonly Rule[] = [
  {
    id: 'gce/project-maps-share-type',
    severity: 'error',
    summary: 'A group lists `projectMaps`, but is not shared with specific projects.',
    why: 'The API only accepts a list of projects with the `SPECIFIC_PROJECTS` share type.',
    source: SOURCES.computeApi,
    bad: shared('ORGANIZATION', 'billing-prod'),
    good: shared('SPECIFIC_PROJECTS', 'billing-prod'),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const projects = args.get('shareSettings.projectMaps');
      const type = args.get('shareSettings.shareType');
      if (!projects.isFilled || !type.is('LOCAL', 'ORGANIZATION')) return;
      report({
        at: projects,
        message: `${projects.name} needs ${type.name} to be SPECIFIC_PROJECTS, but it is ${type.shown}.`,
        related: [type],
        fixes: [{ title: 'Share with the listed projects', edits: [type.set('SPECIFIC_PROJECTS')] }, removal(projects)],
      });
    }),
  },
  {
    id: 'gce/project-map-id',
    severity: 'warning',
    summary: 'An entry of `projectMaps` has an `id` that differs from its `projectId`.',
    why: 'The provider sends `id` as the key of the entry, and the API expects the key to be the project itself.',
    source: SOURCES.groupCode,
    bad: shared('SPECIFIC_PROJECTS', 'billing'),
    good: shared('SPECIFIC_PROJECTS', 'billing-prod'),
    check: eachResource(['gce-group'], ({ args }, report) => {
      for (const entry of args.get('shareSettings.projectMaps').items) {
        const id = entry.child('id');
        const project = entry.child('projectId');
        if (id.string === undefined || project.string === undefined || id.is(project.string)) continue;
        report({
          at: id,
          message: `${id.name} is ${id.shown}, but should repeat ${project.name}, which is ${project.shown}.`,
          related: [project],
          fixes: [{ title: `Copy ${project.name} to ${id.name}`, edits: [id.set(project.string)] }],
        });
      }
    }),
  },
];
