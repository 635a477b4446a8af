import type { Kind } from '../../catalog/resource-type';
import { listOf } from '../../model/words';
import type { IdFormat, LifeCycleTraits } from '../engine/platform';
import { PLAIN_LIFE_CYCLE } from '../pool/traits';

const ID_FORMATS: Partial<Record<Kind, IdFormat>> = {
  'gce-group': idFormat('projects/PROJECT/zones/ZONE/nodeGroups/NAME', 1),
  'gce-template': idFormat('projects/PROJECT/regions/REGION/nodeTemplates/NAME', 1),
  'gke-azure-pool': idFormat('projects/PROJECT/locations/LOCATION/azureClusters/CLUSTER/azureNodePools/NAME', 3),
  'gke-pool': idFormat('projects/PROJECT/locations/LOCATION/clusters/CLUSTER/nodePools/NAME', 3),
};

export const GOOGLE_LIFE_CYCLE: LifeCycleTraits = {
  ...PLAIN_LIFE_CYCLE,
  importIdFormat: (kind) => ID_FORMATS[kind],
  mayBeAbandoned: ({ args }) => !args.child('deletionPolicy').isNot('ABANDON'),
};

/** The whole path, or the last `fewest` or more of its variable parts. */
function idFormat(path: string, fewest: number): IdFormat {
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
