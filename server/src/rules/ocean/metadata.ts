import { OCEAN_KINDS, SPOT_KEY } from '../azure-nodes/settings';
import { dropping, removal } from '../fixes';
import { eachPool, type Rule } from '../rule';
import { oceanGroup } from '../azure-nodes/ocean-examples';
import { apiSchema, helpPage, providerFile } from './sources';

const MAX_TAGS = 20;
const NODE_CONDITIONS = ['not-ready', 'unreachable', 'unschedulable', 'network-unavailable', 'out-of-service'];
const KUBERNETES_TAINTS = [
  ...NODE_CONDITIONS.map((condition) => `node.kubernetes.io/${condition}`),
  ...['memory', 'disk', 'pid'].map((resource) => `node.kubernetes.io/${resource}-pressure`),
  ...['uninitialized', 'shutdown'].map((state) => `node.cloudprovider.kubernetes.io/${state}`),
];
/** The maps that the provider's examples fill as if they were one pair. */
const PAIR_KEYS = [
  ['labels', 'key', 'value'],
  ['tags', 'tagKey', 'tagValue'],
] as const;

function numberedTags(count: number): Record<string, string> {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`tag${index + 1}`, 'shop']));
}

export const METADATA_RULES: readonly Rule[] = [
  {
    id: 'ocean/spot-label',
    severity: 'warning',
    summary: 'A node label has the prefix `spotinst.io/`.',
    why: "These labels are Spot's own: Ocean sets them on nodes, or reads them from pods. A group takes only labels of yours.",
    source: helpPage('labels-and-taints'),
    bad: oceanGroup({ labels: { team: 'shop', 'spotinst.io/restrict-scale-down': 'true' } }),
    good: oceanGroup({ labels: { team: 'shop' }, restrictScaleDown: true }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      for (const at of pool.get('labels').entries.filter(({ key }) => key.startsWith('spotinst.io/'))) {
        report({
          at,
          message: `The label ${at.name} is reserved for Spot. Put it on the pods that need it, not on nodes.`,
          fixes: [removal(at)],
        });
      }
    }),
  },
  {
    id: 'ocean/reserved-taint',
    severity: 'error',
    summary: 'A taint has a key that AKS or Kubernetes manages.',
    why: "Spot refuses the Spot VM taint, which AKS adds to Spot nodes itself. The keys that mark a node's condition get a warning, since only the provider's documentation forbids them.",
    source: apiSchema('virtualNodeGroup'),
    bad: oceanGroup({ taints: [{ key: SPOT_KEY, value: 'spot', effect: 'NoSchedule' }] }),
    good: oceanGroup({ taints: [{ key: 'dedicated', value: 'batch', effect: 'NoSchedule' }] }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      for (const taint of pool.get('taints').items) {
        const at = taint.child('key');
        if (!at.is(SPOT_KEY, ...KUBERNETES_TAINTS)) continue;
        const keeper = at.is(SPOT_KEY) ? 'AKS adds it to Spot nodes' : "Kubernetes sets it from the node's state";
        report({
          at,
          severity: at.is(SPOT_KEY) ? 'error' : 'warning',
          message: `Ocean doesn't take the taint ${at.shown}: ${keeper}.`,
          fixes: [dropping(taint, 'taint')],
        });
      }
    }),
  },
  {
    id: 'ocean/key-value-map',
    severity: 'warning',
    summary: '`labels` or `tags` is written as a pair, with the name under one key and the value under another.',
    why: "Both are plain maps. The form in the provider's examples makes two entries, literally named `key` and `value`, or `tagKey` and `tagValue`.",
    source: providerFile('docs/resources/ocean_aks_np.md'),
    bad: oceanGroup({ labels: { key: 'env', value: 'test' } }),
    good: oceanGroup({ labels: { env: 'test' } }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      for (const [map, nameKey, valueKey] of PAIR_KEYS) {
        const at = pool.fields.child(map);
        // Python's examples spell the keys as Python would.
        const [name, value] = [nameKey, valueKey].map((key) =>
          [key, pool.owner.spell(key)].map((spelt) => at.child(spelt)).find(({ isSet }) => isSet),
        );
        if (!name || !value || at.length !== 2) continue;
        const meant = name.string && at.child(name.string);
        report({
          at,
          message: `${at.name} is a map, so this makes two entries, named ${name.name} and ${value.name}. Use the name itself as the key.`,
          fixes: [
            typeof meant === 'object' &&
              meant.isAbsent && {
                title: `Make one entry, ${meant.name}`,
                edits: [value.rename(meant.key), name.remove()],
              },
          ],
        });
      }
    }),
  },
  {
    id: 'ocean/too-many-tags',
    severity: 'warning',
    fixable: 'never',
    summary: 'There are more than 20 tags.',
    why: "Spot's API documents a limit of 20.",
    source: apiSchema('virtualNodeGroup'),
    bad: oceanGroup({ tags: numberedTags(MAX_TAGS + 1) }),
    good: oceanGroup({ tags: numberedTags(2) }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      const at = pool.fields.child('tags');
      const { length } = at.entries;
      if (length > MAX_TAGS) report({ at, message: `${at.name} has ${length} entries, but Ocean takes ${MAX_TAGS}.` });
    }),
  },
];
