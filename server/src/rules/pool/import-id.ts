import { CHECKED_KINDS } from '../../catalog/types';
import { excerpt } from '../../model/words';
import { eachResource, type Rule } from '../rule';
import { eksGroup } from './examples';

export const IMPORT_ID: Rule = {
  id: 'pool/import-id',
  severity: 'error',
  summary: 'The `import` option is not an id of this resource type.',
  why: "The provider can't find the resource, so the deploy stops. DigitalOcean takes a bare UUID, EKS takes `CLUSTER:GROUP`, and Google Cloud takes the resource's path or its variable parts joined by `/`.",
  source: 'https://github.com/hashicorp/terraform-provider-aws/blob/00a3530/internal/service/eks/node_group.go',
  bad: eksGroup({ nodeGroupName: 'web' }, { options: { import: 'shop/web' } }),
  good: eksGroup({ nodeGroupName: 'web' }, { options: { import: 'shop:web' } }),
  check: eachResource(CHECKED_KINDS, (subject, report) => {
    const at = subject.tool.importId(subject);
    const format = subject.platform.lifeCycle.importIdFormat(subject.type.kind);
    if (!format || !at.string || format.accepts(at.string)) return;
    const meant = format.extract?.(at.string);
    report({
      at,
      message: `"${excerpt(at.string)}" can't be imported as this resource. Its id is ${format.wanted}.`,
      fixes: [meant !== undefined && { title: `Import ${excerpt(meant)}`, edits: [at.set(meant)] }],
    });
  }),
};
