import { excerpt } from '../../model/words';
import type { Field } from '../engine/field';
import { dropping, using } from '../fixes';
import { doksPool } from '../pool/examples';
import { type Check, eachResource, type Reporter, type Rule } from '../rule';
import { DOKS_KINDS } from './kinds';
import { SOURCES } from './sources';

const MAX_TAG_LENGTH = 255;
const DEFAULT_POOL_TAG = 'terraform:default-node-pool';
const RESERVED_PREFIXES = { k8s: 'DigitalOcean', 'terraform:': 'the provider' };

export const TAG_RULES: readonly Rule[] = [
  {
    id: 'doks/tag-format',
    severity: 'error',
    summary: 'A tag is not 1 to 255 letters, digits, `:`, `-` and `_`.',
    why: 'The provider refuses it. Upper-case letters are fine.',
    source: SOURCES.tags,
    bad: doksPool({ tags: ['team=web'] }),
    good: doksPool({ tags: ['team:web'] }),
    check: eachTag((at, tag, report) => {
      const valid = normalize(tag);
      if (tag !== '' && valid === tag) return;
      report({
        at,
        message: `"${excerpt(tag)}" can't be a tag. Use 1 to ${MAX_TAG_LENGTH} ASCII letters, digits, ":", "-" and "_".`,
        fixes: [/\w/.test(valid) && using(at, valid), dropping(at, 'tag')],
      });
    }),
  },
  {
    id: 'doks/reserved-tag',
    severity: 'warning',
    summary: 'A tag starts with `k8s` or `terraform:`.',
    why: 'DigitalOcean reserves the first prefix. The provider also drops `k8s`, `k8s:...` and `terraform:...` when it reads the tags back, so every preview shows a change.',
    source: SOURCES.limits,
    bad: doksPool({ tags: ['web', 'k8s:worker'] }),
    good: doksPool({ tags: ['web'] }),
    check: eachTag((at, tag, report) => {
      const [prefix, user] = Object.entries(RESERVED_PREFIXES).find(([one]) => tag.startsWith(one)) ?? [];
      if (!prefix || !user || normalize(tag) !== tag || marksAsDefault(at)) return;
      const message = `The tag ${excerpt(tag)} starts with "${prefix}", which ${user} keeps for its own tags. Remove or rename it.`;
      report({ at, message, fixes: [dropping(at, 'tag')] });
    }),
  },
  {
    id: 'doks/default-pool-tag',
    severity: 'warning',
    summary: 'A separate pool is tagged `terraform:default-node-pool`.',
    why: "The provider finds a cluster's own `nodePool` by that tag, so the cluster takes this pool for its own. The pool can't be imported either.",
    source: SOURCES.provider,
    bad: doksPool({ tags: ['web', DEFAULT_POOL_TAG] }),
    good: doksPool({ tags: ['web'] }),
    check: eachTag((at, tag, report) => {
      if (!marksAsDefault(at)) return;
      const message = `The tag ${tag} makes the cluster take this pool for its own ${at.owner.spell('nodePool')}. Remove it.`;
      report({ at, message, fixes: [dropping(at, 'tag')] });
    }),
  },
];

/** Runs on the known tags of a pool, or of a cluster and its pool. */
function eachTag(run: (field: Field, tag: string, report: Reporter) => void): Check {
  return eachResource(DOKS_KINDS, ({ args }, report) => {
    for (const field of [...args.get('tags').items, ...args.get('nodePool.tags').items]) {
      if (field.string !== undefined) run(field, field.string, report);
    }
  });
}

function normalize(tag: string): string {
  return tag.replace(/[^\w:-]+/g, '-').slice(0, MAX_TAG_LENGTH);
}

function marksAsDefault(tag: Field): boolean {
  return tag.owner.type.kind === 'doks-pool' && tag.is(DEFAULT_POOL_TAG);
}
