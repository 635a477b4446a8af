import type { JsonObject } from '../../model/value';
import type { Field } from '../engine/field';
import { setting, using } from '../fixes';
import { referencedArgs } from '../references';
import { eachResource, type Reporter, type Rule } from '../rule';
import { group, template } from './examples';
import { MIGRATE } from './maintenance';
import { SOURCES } from '../google-cloud/sources';

const MINIMAL_SERVERS = 'RESTART_NODE_ON_MINIMAL_SERVERS';

function policy(mode: string | undefined, maxNodes = 6): JsonObject {
  return { autoscalingPolicy: { ...(mode && { mode }), minNodes: 2, maxNodes } };
}

function onMinimalServers(mode: string): JsonObject[] {
  return [
    template({ serverBinding: { type: MINIMAL_SERVERS } }, { name: 'licensed' }),
    group({ nodeTemplate: '${licensed.id}', ...policy(mode) }),
  ];
}

function serverBinding(args: Field): Field | undefined {
  return referencedArgs(args.child('nodeTemplate'), 'gce-template')?.get('serverBinding.type');
}

function forbidScaleIn(args: Field, cause: Field, described: string, report: Reporter): void {
  const mode = args.get('autoscalingPolicy.mode');
  if (!mode.is('ON')) return;
  report({
    at: mode,
    message: `${mode.name} is ON, which removes nodes, but a group ${described} may only grow. Use ONLY_SCALE_OUT.`,
    related: [cause],
    fixes: [using(mode, 'ONLY_SCALE_OUT')],
  });
}

export const SCALING_RULES: readonly Rule[] = [
  {
    id: 'gce/size-required',
    severity: 'error',
    summary: 'A node group has neither `initialSize` nor `autoscalingPolicy`.',
    why: 'The SDK marks both as optional, but the provider refuses to create a group with neither. A size of 0 is valid.',
    source: SOURCES.groupCode,
    bad: group({ initialSize: null }),
    good: group({ initialSize: 1 }),
    check: eachResource(['gce-group'], (subject, report) => {
      const size = subject.args.child('initialSize');
      if (!size.isAbsent || !subject.args.child('autoscalingPolicy').isAbsent || !subject.isCreated) return;
      report({
        at: size,
        message: `A node group can't be created without a size. Set ${size.name}.`,
        fixes: [setting(size, 1)],
      });
    }),
  },
  {
    id: 'gce/initial-size-missing',
    severity: 'warning',
    summary: 'A node group has an `autoscalingPolicy` but no `initialSize`.',
    why: 'The provider documents either one as enough. Its fallback to `minNodes` reads the wrong field, though, and the API then refuses a request with no initial size.',
    source: 'https://github.com/hashicorp/terraform-provider-google/issues/23741',
    bad: group({ initialSize: null, ...policy('ON') }),
    good: group(policy('ON')),
    check: eachResource(['gce-group'], (subject, report) => {
      const size = subject.args.child('initialSize');
      const autoscaling = subject.args.child('autoscalingPolicy');
      if (!size.isAbsent || !autoscaling.isSet || !subject.isCreated) return;
      const least = autoscaling.child('minNodes').numberOr(0) ?? 1;
      report({
        at: autoscaling,
        message: `${autoscaling.name} does not give the group a starting size, so creating it is likely to fail. Set ${size.name} too.`,
        fixes: [setting(size, least)],
      });
    }),
  },
  {
    id: 'gce/autoscale-needs-mode',
    severity: 'warning',
    summary: 'An `autoscalingPolicy` has no `mode`.',
    why: 'The SDK marks `mode` as optional, but the limits alone do not turn the autoscaler on, and the API may refuse them.',
    source: 'https://github.com/GoogleCloudPlatform/magic-modules/pull/3230',
    bad: group(policy(undefined)),
    good: group(policy('ON')),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const mode = args.get('autoscalingPolicy.mode');
      if (!mode.parent.isSet || !mode.isAbsent) return;
      const mayOnlyGrow = args.child('maintenancePolicy').is(MIGRATE) || serverBinding(args)?.is(MINIMAL_SERVERS);
      const modes = mayOnlyGrow ? ['ONLY_SCALE_OUT'] : ['ON', 'ONLY_SCALE_OUT'];
      report({
        at: mode,
        message: `${mode.parent.name} has no ${mode.name}, so nothing turns the autoscaler on. Use ${modes.join(' or ')}.`,
        fixes: modes.map((value) => setting(mode, value)),
      });
    }),
  },
  {
    id: 'gce/max-100',
    severity: 'error',
    raisedBy: 'overlay',
    summary: 'A node group is sized outside 0 to 100 nodes.',
    why: 'Compute Engine refuses a larger group. Spread the nodes over several.',
    source: SOURCES.groupAutoscaling,
    bad: group(policy('ON', 150)),
    good: group(policy('ON', 100)),
  },
  {
    id: 'gce/migrate-needs-scale-out',
    severity: 'error',
    summary: 'A group that migrates VMs within itself is allowed to scale in.',
    why: '`MIGRATE_WITHIN_NODE_GROUP` keeps VMs on a fixed set of servers, so Compute Engine only accepts the `ONLY_SCALE_OUT` autoscaling mode with it.',
    source: SOURCES.groupAutoscaling,
    bad: group({ maintenancePolicy: MIGRATE, ...policy('ON') }),
    good: group({ maintenancePolicy: MIGRATE, ...policy('ONLY_SCALE_OUT') }),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const maintenance = args.child('maintenancePolicy');
      if (maintenance.is(MIGRATE)) forbidScaleIn(args, maintenance, `with ${MIGRATE}`, report);
    }),
  },
  {
    id: 'gce/minimal-servers-needs-scale-out',
    severity: 'error',
    summary: 'A group whose template binds nodes to their servers is allowed to scale in.',
    why: '`RESTART_NODE_ON_MINIMAL_SERVERS` keeps the same physical servers, so Compute Engine only accepts the `ONLY_SCALE_OUT` autoscaling mode with it.',
    source: SOURCES.groupAutoscaling,
    bad: onMinimalServers('ON'),
    good: onMinimalServers('ONLY_SCALE_OUT'),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const binding = serverBinding(args);
      if (!binding?.is(MINIMAL_SERVERS) || !args.child('maintenancePolicy').isNot(MIGRATE)) return;
      forbidScaleIn(args, binding, `whose template has ${MINIMAL_SERVERS}`, report);
    }),
  },
];
