import { excerpt } from '../../model/words';
import { checkAutoName, checkGivenName, type NameFormat } from '../google-cloud/names';
import { SOURCES } from '../google-cloud/sources';
import { keyProblem } from '../k8s/syntax';
import { eachResource, type Rule } from '../rule';
import { lengthOf } from '../text';
import { pool, poolWithConfig } from './examples';

const POOL_NAME: NameFormat = { longest: 63, anyEnds: true };
const MAX_TAGS = 50;
const MAX_TAG_KEY_LENGTH = 127;
const MAX_TAG_VALUE_LENGTH = 255;
const MAX_ANNOTATION_BYTES = 256 * 1024;

function tagProblem(text: string, longest: number): string | undefined {
  const stray = /[^\p{L}\p{M}\p{N} .+=_:@/-]/u.exec(text)?.[0];
  if (stray) return `has "${excerpt(stray)}", but may only have letters, digits, spaces and .+-=_:@/`;
  const length = lengthOf(text);
  return length > longest ? `has ${length} characters, but may have ${longest}` : undefined;
}

export const METADATA_RULES: readonly Rule[] = [
  {
    id: 'gke-azure/name',
    severity: 'error',
    summary: 'A pool has a name that GKE on Azure refuses.',
    why: 'A name has up to 63 lower-case letters, digits and hyphens. With no `name`, Pulumi adds 8 characters to the logical name and keeps its capitals; that case is a warning.',
    source: SOURCES.azureService,
    bad: pool({ name: 'Web_Nodes' }),
    good: pool({ name: 'web-nodes' }),
    check: eachResource(['gke-azure-pool'], ({ args }, report) => {
      checkGivenName(args.child('name'), POOL_NAME, report);
      checkAutoName(args.child('name'), POOL_NAME, report);
    }),
  },
  {
    id: 'gke-azure/tags',
    severity: 'error',
    fixable: 'never',
    summary: '`config.tags` breaks the limits on Azure tags.',
    why: 'The API takes up to 50 tags, with keys of up to 127 characters and values of up to 255, made of letters, digits, spaces and `.+-=_:@/`.',
    source: SOURCES.azureApi,
    bad: poolWithConfig({ tags: { team: 'R&D' } }),
    good: poolWithConfig({ tags: { team: 'research' } }),
    check: eachResource(['gke-azure-pool'], ({ args }, report) => {
      const tags = args.get('config.tags');
      const { entries } = tags;
      if (entries.length > MAX_TAGS) {
        report({ at: tags, message: `${tags.name} has ${entries.length} entries, but may have ${MAX_TAGS}.` });
      }
      for (const tag of entries) {
        const inKey = tagProblem(tag.key, MAX_TAG_KEY_LENGTH);
        const problem = inKey ?? tagProblem(tag.string ?? '', MAX_TAG_VALUE_LENGTH);
        if (problem) report({ at: tag, message: `The ${inKey ? 'key' : 'value'} of the tag ${tag.name} ${problem}.` });
      }
    }),
  },
  {
    id: 'gke-azure/annotations',
    severity: 'error',
    fixable: 'never',
    summary: '`annotations` breaks the limits on Kubernetes annotations.',
    why: 'A key is a name of up to 63 characters with an optional DNS prefix, and all keys and values together may take 256 KiB. The API refuses anything else.',
    source: SOURCES.azureApi,
    bad: pool({ annotations: { 'cost center': 'retail' } }),
    good: pool({ annotations: { 'example.com/cost-center': 'retail' } }),
    check: eachResource(['gke-azure-pool'], ({ args }, report) => {
      const annotations = args.child('annotations');
      const encoder = new TextEncoder();
      let bytes = 0;
      for (const entry of annotations.entries) {
        bytes += encoder.encode(entry.key + (entry.string ?? '')).length;
        const problem = keyProblem(entry.key);
        if (problem) report({ at: entry, message: `The annotation key "${entry.name}" is invalid: ${problem}.` });
      }
      if (bytes <= MAX_ANNOTATION_BYTES) return;
      const message = `${annotations.name} takes ${Math.ceil(bytes / 1024)} KiB, but may take ${MAX_ANNOTATION_BYTES / 1024}.`;
      report({ at: annotations, message });
    }),
  },
];
