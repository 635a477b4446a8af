import type { Machine } from '../../catalog/machines';
import type { JsonObject } from '../../model/value';
import type { Field } from '../engine/field';
import type { Subject } from '../engine/subject';
import { removal, setting, using } from '../fixes';
import { referencedArgs } from '../references';
import { eachResource, type Rule } from '../rule';
import { group, template } from './examples';
import { regionOf } from '../google-cloud/locations';
import { SOURCES } from '../google-cloud/sources';

const N1_NODE = 'n1-node-96-624';
const N2_NODE = 'n2-node-80-640';
const N1_GPU_COUNTS = new Map([
  ['nvidia-tesla-p4', 4],
  ['nvidia-tesla-t4', 4],
  ['nvidia-tesla-v100', 8],
]);

function nodeOf({ args, catalog }: Subject): Machine | undefined {
  return catalog.machines('gce-node').find(args.child('nodeType').string);
}

function resourcesOf(args: Field): Field[] {
  return [args.get('nodeTypeFlexibility.cpus'), args.get('nodeTypeFlexibility.memory')];
}

/** N1 nodes take GPUs as an option. Other node types come with a fixed number, or none. */
function gpusOf(node: Machine, model: string | undefined): number | undefined {
  return node.series === 'n1' ? N1_GPU_COUNTS.get(model?.split('/').at(-1) ?? '') : node.gpus;
}

function withT4s(acceleratorCount: number): JsonObject {
  return template({ nodeType: N1_NODE, accelerators: [{ acceleratorType: 'nvidia-tesla-t4', acceleratorCount }] });
}

function groupIn(zone: string): JsonObject[] {
  return [template({}, { name: 'licensed' }), group({ nodeTemplate: '${licensed.id}', zone })];
}

export const TEMPLATE_RULES: readonly Rule[] = [
  {
    id: 'gce/node-type-conflict',
    severity: 'error',
    summary: 'A template has both `nodeType` and `nodeTypeFlexibility`.',
    why: 'They are two ways to choose the server, and the provider refuses both together.',
    source: SOURCES.templateCode,
    bad: template({ nodeTypeFlexibility: { cpus: '80' } }),
    good: template({}),
    check: eachResource(['gce-template'], ({ args }, report) => {
      const type = args.child('nodeType');
      const flexibility = args.child('nodeTypeFlexibility');
      if (!type.isSet || !resourcesOf(args).some(({ isSet }) => isSet)) return;
      report({
        at: flexibility,
        message: `${flexibility.name} can't be combined with ${type.name}. Keep ${type.name} alone.`,
        related: [type],
        fixes: [removal(flexibility)],
      });
    }),
  },
  {
    id: 'gce/node-type-missing',
    severity: 'warning',
    summary: 'A template has no `nodeType`.',
    why: 'Compute Engine needs a node type to provision a server. The API reference says not to use `nodeTypeFlexibility`, the only alternative.',
    source: SOURCES.soleTenancy,
    bad: template({ nodeType: null, nodeTypeFlexibility: { cpus: '80', memory: 'any' } }),
    good: template({}),
    check: eachResource(['gce-template'], ({ args }, report) => {
      const type = args.child('nodeType');
      const flexibility = args.child('nodeTypeFlexibility');
      const isFlexible = resourcesOf(args).some(({ isSet }) => isSet);
      if (!type.isAbsent || !(isFlexible || flexibility.isAbsent)) return;
      const suggested = args.child('accelerators').isFilled ? N1_NODE : N2_NODE;
      const problem = isFlexible ? `The API no longer supports ${flexibility.name}` : 'The template names no server';
      report({
        at: isFlexible ? flexibility : type,
        message: `${problem}. Set ${type.name}, such as ${suggested}.`,
        fixes: [
          { title: `Use ${suggested}`, edits: [type.set(suggested), ...(isFlexible ? [flexibility.remove()] : [])] },
        ],
      });
    }),
  },
  {
    id: 'gce/flexibility-empty',
    severity: 'error',
    summary: '`nodeTypeFlexibility` has neither `cpus` nor `memory`.',
    why: 'The provider requires at least one of the two.',
    source: SOURCES.templateCode,
    bad: template({ nodeType: null, nodeTypeFlexibility: {} }),
    good: template({}),
    check: eachResource(['gce-template'], ({ args }, report) => {
      const flexibility = args.child('nodeTypeFlexibility');
      const resources = resourcesOf(args);
      if (!flexibility.isSet || !resources.every(({ isAbsent }) => isAbsent)) return;
      report({
        at: flexibility,
        message: `${flexibility.name} needs ${resources.map(({ name }) => name).join(' or ')}. Better, remove it and use ${args.child('nodeType').name}.`,
        fixes: [{ title: `Remove ${flexibility.name}`, safe: flexibility.isEmpty, edits: [flexibility.remove()] }],
      });
    }),
  },
  {
    id: 'gce/overcommit-node-type',
    severity: 'warning',
    summary: 'CPU overcommit is enabled on a node type that does not support it.',
    why: 'Only N1, N2, N2D, N4 and N4A nodes can overcommit their CPUs.',
    source: SOURCES.overcommit,
    bad: template({ nodeType: 'c2-node-60-240', cpuOvercommitType: 'ENABLED' }),
    good: template({ cpuOvercommitType: 'ENABLED' }),
    check: eachResource(['gce-template'], (subject, report) => {
      const overcommit = subject.args.child('cpuOvercommitType');
      const node = overcommit.is('ENABLED') ? nodeOf(subject) : undefined;
      if (node?.cpuOvercommit !== false) return;
      report({
        at: overcommit,
        message: `${overcommit.name} is ENABLED, but ${node.name} can't overcommit CPUs. Only n1, n2, n2d, n4 and n4a nodes can.`,
        related: [subject.args.child('nodeType')],
        fixes: [using(overcommit, 'NONE')],
      });
    }),
  },
  {
    id: 'gce/gpu-count',
    severity: 'warning',
    summary: 'A template asks for a number of GPUs that its node type does not have.',
    why: 'A sole-tenant node is a whole server, with all of its GPUs: 4 P4 or T4 or 8 V100 on N1, and a fixed number on each accelerator-optimized type.',
    source: SOURCES.soleTenancy,
    bad: withT4s(2),
    good: withT4s(4),
    check: eachResource(['gce-template'], (subject, report) => {
      for (const gpu of subject.args.child('accelerators').items) {
        const count = gpu.child('acceleratorCount');
        const model = gpu.child('acceleratorType');
        const node = nodeOf(subject);
        const fitted = node && gpusOf(node, model.string);
        if (!node || fitted === undefined || !count.number || count.is(fitted)) continue;
        report({
          at: count,
          message: `${count.name} is ${count.shown}, but ${node.name} ${fitted === 0 ? 'takes no GPUs' : `comes with exactly ${fitted} of these GPUs`}.`,
          related: [subject.args.child('nodeType'), model],
          fixes: [fitted === 0 ? { title: 'Remove the GPUs', edits: [gpu.remove()] } : setting(count, fitted)],
        });
      }
    }),
  },
  {
    id: 'gce/template-region',
    severity: 'warning',
    summary: "A group's zone is outside its template's region.",
    why: 'A node template is a regional resource, which only groups in the zones of that region can use.',
    source: SOURCES.soleTenancy,
    bad: groupIn('europe-west4-a'),
    good: groupIn('us-central1-a'),
    check: eachResource(['gce-group'], ({ args }, report) => {
      const zone = args.child('zone');
      const region = referencedArgs(args.child('nodeTemplate'), 'gce-template')?.child('region');
      const own = regionOf(zone.string);
      const wanted = regionOf(region?.string);
      if (!region || !own || !wanted || own === wanted) return;
      report({
        at: zone,
        message: `${zone.name} is ${zone.shown}, but the template is in ${wanted} and only serves the zones there.`,
        related: [region],
        fixes: [{ title: `Move the template to ${own}`, edits: [region.set(own)] }],
      });
    }),
  },
];
