import { OCEAN_KINDS } from '../azure-nodes/settings';
import { removal } from '../fixes';
import { eachPool, eachResource, type Rule } from '../rule';
import { oceanCluster } from '../azure-nodes/ocean-examples';
import { apiSchema, helpPage } from './sources';

const AUTOMATIC = 'autoscaler.autoscaleHeadroom.automatic.isEnabled';
const MIXED = 'autoscaler.enableAutomaticAndManualHeadroom';

const automatic = { autoscaleHeadroom: { automatic: { isEnabled: true } } };
const mixed = { ...automatic, enableAutomaticAndManualHeadroom: true };
const headrooms = [{ cpuPerUnit: 1000, memoryPerUnit: 2048, numOfUnits: 2 }];

export const HEADROOM_RULES: readonly Rule[] = [
  {
    id: 'ocean/manual-headroom-ignored',
    severity: 'warning',
    summary: '`headrooms` is set while the cluster keeps only automatic headroom.',
    why: 'With automatic headroom on, Ocean keeps the manual headroom of the cluster and its groups only if `enableAutomaticAndManualHeadroom` is true.',
    source: apiSchema('autoScaler'),
    bad: oceanCluster({ autoscaler: automatic, headrooms }),
    good: oceanCluster({ autoscaler: mixed, headrooms }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      const at = pool.fields.child('headrooms');
      if (!at.isFilled) return;
      const { fields } = pool.template ?? pool;
      const isAutomatic = fields.get(AUTOMATIC);
      const isMixed = fields.get(MIXED);
      if (!isAutomatic.isTrue || !isMixed.isOff) return;
      const on = pool.owner.spell(true);
      report({
        at,
        message: `${at.name} is ignored while automatic headroom is on, unless ${pool.nameOf(isMixed)} is ${on}.`,
        related: [isAutomatic, isMixed],
        fixes: [{ title: `Set ${pool.nameOf(isMixed)} to ${on}`, edits: [isMixed.set(true)] }, removal(at)],
      });
    }),
  },
  {
    id: 'ocean/headroom-counted-twice',
    severity: 'info',
    summary: 'Automatic headroom is set for both the cluster and its node template.',
    why: 'Ocean works out each by itself, so the same workloads get spare capacity twice.',
    source: helpPage('headroom'),
    bad: oceanCluster({ autoscaler: automatic, autoHeadroomPercentage: 5 }),
    good: oceanCluster({ autoscaler: automatic }),
    check: eachResource(['ocean-cluster'], ({ args }, report) => {
      const at = args.child('autoHeadroomPercentage');
      const isAutomatic = args.get(AUTOMATIC);
      if (!isAutomatic.isTrue || (at.number ?? 0) <= 0) return;
      report({
        at,
        message: `${at.name} comes on top of the cluster's automatic headroom, so spare capacity is kept twice. Keep one.`,
        related: [isAutomatic],
        fixes: [removal(at), { title: "Turn off the cluster's automatic headroom", edits: [isAutomatic.set(false)] }],
      });
    }),
  },
  {
    id: 'ocean/mixed-headroom-inactive',
    severity: 'info',
    summary: '`enableAutomaticAndManualHeadroom` is on without automatic headroom.',
    why: 'The switch only decides whether manual headroom is kept beside automatic headroom. It does not turn that on.',
    source: apiSchema('autoScaler'),
    bad: oceanCluster({ autoscaler: { autoscaleIsEnabled: true, enableAutomaticAndManualHeadroom: true } }),
    good: oceanCluster({ autoscaler: mixed }),
    check: eachResource(['ocean-cluster'], ({ args }, report) => {
      const at = args.get(MIXED);
      const isAutomatic = args.get(AUTOMATIC);
      if (!at.isTrue || !isAutomatic.isOff) return;
      report({
        at,
        message: `${at.name} has no effect unless ${isAutomatic.fullName} is ${at.shown}.`,
        fixes: [removal(at), { title: 'Turn on automatic headroom', edits: [isAutomatic.set(true)] }],
      });
    }),
  },
];
