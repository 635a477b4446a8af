import type { Kind } from '../../catalog/resource-type';
import { excerpt, listOf } from '../../model/words';
import { eachResource, type Rule } from '../rule';
import { eksGroup } from './examples';

interface IdFormat {
  readonly wanted: string;
  accepts(id: string): boolean;
  /** The id that is hidden in a common wrong form. */
  extract?(id: string): string | undefined;
}

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';

const DIGITALOCEAN: IdFormat = {
  wanted: 'a bare UUID',
  accepts: (id) => new RegExp(`^${UUID}$`, 'i').test(id),
  extract: (id) => new RegExp(`${UUID}$`, 'i').exec(id)?.[0],
};

const EKS: IdFormat = {
  wanted: 'CLUSTER:GROUP, with the name of each',
  accepts: (id) => /^[^:/]+:[^:/]+$/.test(id),
  extract: (id) => {
    const names = /^arn:[\w:-]{0,99}nodegroup\/([\w-]+)\/([\w-]+)\//.exec(id) ?? /^([\w-]+)[/,]([\w-]+)$/.exec(id);
    return names?.slice(1).join(':');
  },
};

const FORMATS: Partial<Record<Kind, IdFormat>> = {
  'doks-cluster': DIGITALOCEAN,
  'doks-pool': DIGITALOCEAN,
  'eks-group': EKS,
  'gce-group': google('projects/PROJECT/zones/ZONE/nodeGroups/NAME', 1),
  'gce-template': google('projects/PROJECT/regions/REGION/nodeTemplates/NAME', 1),
  'gke-azure-pool': google('projects/PROJECT/locations/LOCATION/azureClusters/CLUSTER/azureNodePools/NAME', 3),
  'gke-pool': google('projects/PROJECT/locations/LOCATION/clusters/CLUSTER/nodePools/NAME', 3),
};

export const IMPORT_ID: Rule = {
  id: 'pool/import-id',
  severity: 'error',
  summary: 'The `import` option is not an id of this resource type.',
  why: "The provider can't find the resource, so the deploy stops. DigitalOcean takes a bare UUID, EKS takes `CLUSTER:GROUP`, and Google Cloud takes the resource's path or its variable parts joined by `/`.",
  source: 'https://github.com/hashicorp/terraform-provider-aws/blob/00a3530/internal/service/eks/node_group.go',
  bad: eksGroup({ nodeGroupName: 'web' }, { options: { import: 'shop/web' } }),
  good: eksGroup({ nodeGroupName: 'web' }, { options: { import: 'shop:web' } }),
  check: eachResource(Object.keys(FORMATS) as Kind[], (subject, report) => {
    const at = subject.tool.importId(subject);
    const format = FORMATS[subject.type.kind];
    if (!format || !at.string || format.accepts(at.string)) return;
    const meant = format.extract?.(at.string);
    report({
      at,
      message: `"${excerpt(at.string)}" can't be imported as this resource. Its id is ${format.wanted}.`,
      fixes: [meant !== undefined && { title: `Import ${excerpt(meant)}`, edits: [at.set(meant)] }],
    });
  }),
};

/** The whole path, or the last `fewest` or more of its variable parts. */
function google(path: string, fewest: number): IdFormat {
  const steps = path.split('/');
  const variables = steps.filter((step) => /^[A-Z]/.test(step));
  const shortForms = variables.map((_, index) => variables.slice(index)).filter(({ length }) => length >= fewest);
  return {
    wanted: listOf([path, ...shortForms.map((form) => form.join('/'))], 'or'),
    accepts: (id) => {
      const parts = id.split('/');
      // Older providers also find the path at the end of a URL.
      const tail = parts.slice(-steps.length);
      if (steps.every((step, index) => (variables.includes(step) ? tail[index] : tail[index] === step))) return true;
      return !parts.includes('') && parts[0] !== 'projects' && shortForms.some(({ length }) => length === parts.length);
    },
  };
}
