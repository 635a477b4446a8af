import type { Kind } from '../../catalog/resource-type';
import type { Fix } from '../../model/finding';
import type { JsonObject } from '../../model/value';
import { listOf } from '../../model/words';
import { OCEAN_KINDS } from '../azure-nodes/settings';
import type { Field } from '../engine/field';
import { removal, setting } from '../fixes';
import { type Check, eachResource, type Reporter, type Rule } from '../rule';
import { oceanCluster, oceanGroup } from '../azure-nodes/ocean-examples';
import { providerFile } from './sources';

interface UpdatePolicy {
  readonly shouldRoll: Field;
  readonly conditioned: Field;
  readonly config: Field;
  readonly targets: readonly Field[];
}

const DOCS = providerFile('docs/resources/ocean_aks_np.md');
const CLUSTER_CODE = providerFile('spotinst/resource_spotinst_ocean_aks_np.go');
const GROUP_CODE = providerFile('spotinst/resource_spotinst_ocean_aks_np_virtual_node_group.go');
const GENTLE_ROLL = { batchSizePercentage: 20, respectPdb: true };

function rolling(rollConfig: JsonObject): JsonObject {
  return { updatePolicy: { shouldRoll: true, rollConfig } };
}

export const ROLL_RULES: readonly Rule[] = [
  {
    id: 'ocean/roll-targets-exclusive',
    severity: 'error',
    summary: 'A roll names its nodes in more than one way.',
    why: 'Spot takes only one of `vngIds`, `nodePoolNames` and `nodeNames`.',
    source: DOCS,
    bad: oceanCluster(rolling({ ...GENTLE_ROLL, vngIds: ['vng-1234abcd'], nodePoolNames: ['web'] })),
    good: oceanCluster(rolling({ ...GENTLE_ROLL, vngIds: ['vng-1234abcd'] })),
    check: eachPolicy(OCEAN_KINDS, ({ targets }, report) => {
      const given = targets.filter(({ isFilled }) => isFilled);
      if (!given[1]) return;
      report({
        at: given[1],
        message: `${listOf(given.map(({ name }) => name))} can't be used together. Keep one.`,
        related: given,
        fixes: given.map((kept) => ({
          title: `Keep only ${kept.name}`,
          edits: given.filter((other) => other !== kept).map((other) => other.remove()),
        })),
      });
    }),
  },
  {
    id: 'ocean/roll-needs-config',
    severity: 'warning',
    summary: '`shouldRoll` is on without a `rollConfig`.',
    why: 'Creating the resource works. On an update the provider saves the change and then fails, without rolling.',
    source: CLUSTER_CODE,
    bad: oceanCluster({ updatePolicy: { shouldRoll: true } }),
    good: oceanCluster(rolling(GENTLE_ROLL)),
    check: eachPolicy(OCEAN_KINDS, ({ shouldRoll, config }, report) => {
      if (!shouldRoll.isTrue || !config.isAbsent) return;
      report({
        at: shouldRoll,
        message: `${shouldRoll.name} needs ${config.name}. Without it, an update is saved and then fails.`,
        fixes: [
          { title: 'Roll a fifth of the nodes at a time', edits: [config.set(GENTLE_ROLL)] },
          stopRolling(shouldRoll),
        ],
      });
    }),
  },
  {
    id: 'ocean/roll-ignores-pdb',
    severity: 'warning',
    summary: 'A roll leaves out `respectPdb`.',
    why: 'The default is documented as true, but the provider sends false, so the roll evicts pods regardless of their disruption budgets.',
    source: CLUSTER_CODE,
    bad: oceanCluster(rolling({ batchSizePercentage: 20 })),
    good: oceanCluster(rolling(GENTLE_ROLL)),
    check: eachPolicy(OCEAN_KINDS, ({ shouldRoll, config }, report) => {
      const respect = config.child('respectPdb');
      if (!shouldRoll.isTrue || !config.isSet || !respect.isAbsent) return;
      report({
        at: config,
        message: `${config.name} has no ${respect.name}, so the provider sends false and the roll ignores pod disruption budgets.`,
        fixes: [setting(respect, true)],
      });
    }),
  },
  {
    id: 'ocean/roll-targets-cluster',
    severity: 'warning',
    summary: "A group's roll does not say which nodes to replace.",
    why: "The provider does not add the group's own ID, so the roll that it starts names only the cluster.",
    source: GROUP_CODE,
    bad: oceanGroup(rolling(GENTLE_ROLL)),
    good: oceanGroup(rolling({ ...GENTLE_ROLL, vngIds: ['vng-1234abcd'] })),
    check: eachPolicy(['ocean-group'], ({ shouldRoll, config, targets }, report) => {
      if (!shouldRoll.isTrue || !config.isSet || !targets.every(({ isEmpty }) => isEmpty)) return;
      report({
        at: config,
        message: `${config.name} names no nodes, so an update of this group may roll the whole cluster. Put the group's ID in ${config.child('vngIds').name}.`,
        related: [shouldRoll],
        // The ID exists only once the group does, so no fix can supply it.
        fixes: [stopRolling(shouldRoll)],
      });
    }),
  },
  {
    id: 'ocean/conditioned-roll-inactive',
    severity: 'info',
    summary: '`conditionedRoll` is on while `shouldRoll` is off.',
    why: '`conditionedRoll` only narrows which updates start a roll. Without `shouldRoll`, none does.',
    source: CLUSTER_CODE,
    bad: oceanCluster({ updatePolicy: { shouldRoll: false, conditionedRoll: true, rollConfig: GENTLE_ROLL } }),
    good: oceanCluster({ updatePolicy: { shouldRoll: true, conditionedRoll: true, rollConfig: GENTLE_ROLL } }),
    check: eachPolicy(OCEAN_KINDS, ({ shouldRoll, conditioned }, report) => {
      if (!conditioned.isTrue || !shouldRoll.is(false)) return;
      report({
        at: conditioned,
        message: `${conditioned.name} has no effect while ${shouldRoll.name} is ${shouldRoll.shown}.`,
        related: [shouldRoll],
        fixes: [removal(conditioned), { title: 'Roll the nodes on updates', edits: [shouldRoll.set(true)] }],
      });
    }),
  },
];

function eachPolicy(kinds: readonly Kind[], run: (policy: UpdatePolicy, report: Reporter) => void): Check {
  return eachResource(kinds, ({ args }, report) => {
    const policy = args.child('updatePolicy');
    if (policy.isAbsent) return;
    const config = policy.child('rollConfig');
    const targets = ['vngIds', 'nodePoolNames', 'nodeNames'].map((key) => config.child(key));
    run(
      { shouldRoll: policy.child('shouldRoll'), conditioned: policy.child('conditionedRoll'), config, targets },
      report,
    );
  });
}

function stopRolling(shouldRoll: Field): Fix {
  return { title: "Don't roll on updates", edits: [shouldRoll.set(false)] };
}
