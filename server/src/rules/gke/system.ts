import type { JsonObject } from '../../model/value';
import type { Field } from '../engine/field';
import { conflict, removal } from '../fixes';
import { SOURCES } from '../google-cloud/sources';
import type { Rule } from '../rule';
import { nodes } from './examples';
import { eachNodeConfig, isPositive } from './pools';

const SWAP = 'linuxNodeConfig.swapConfig';
const INIT_SCRIPT = 'linuxNodeConfig.customNodeInit.initScript';
const SWAP_SIZES = ['swapSizeGib', 'swapSizePercent'];

/** By path from `nodeConfig`, the fields of which a block takes only one. */
const ALTERNATIVES: Readonly<Record<string, readonly string[]>> = {
  [INIT_SCRIPT]: ['gcsUri', 'gcpSecretManagerSecretUri'],
  [SWAP]: ['bootDiskProfile', 'ephemeralLocalSsdProfile', 'dedicatedLocalSsdProfile'],
  [`${SWAP}.bootDiskProfile`]: SWAP_SIZES,
  [`${SWAP}.ephemeralLocalSsdProfile`]: SWAP_SIZES,
};

function isChosen(field: Field): boolean {
  return field.shape?.type === 'integer' ? isPositive(field) : field.isSet;
}

function withSwap(bootDiskProfile: JsonObject): JsonObject {
  return nodes({ linuxNodeConfig: { swapConfig: { enabled: true, bootDiskProfile } } });
}

function scripted(extra: JsonObject): JsonObject {
  return nodes({ linuxNodeConfig: { customNodeInit: { initScript: { gcsUri: 'gs://shop-ops/init.sh', ...extra } } } });
}

function trusting(enabled: boolean): JsonObject {
  const authority = {
    fqdns: ['registry.example.com'],
    gcpSecretManagerCertificateConfig: { secretUri: 'projects/123456789/secrets/registry-ca/versions/1' },
  };
  return nodes({
    containerdConfig: { privateRegistryAccessConfig: { enabled, certificateAuthorityDomainConfigs: [authority] } },
  });
}

export const SYSTEM_RULES: readonly Rule[] = [
  {
    id: 'gke/linux-config-conflict',
    severity: 'warning',
    summary: '`linuxNodeConfig` sets two fields that are alternatives.',
    why: 'Swap has one profile and one size, and an init script has one source. The API takes only one of each.',
    source: SOURCES.containerApi,
    bad: withSwap({ swapSizeGib: 8, swapSizePercent: 10 }),
    good: withSwap({ swapSizeGib: 8 }),
    check: eachNodeConfig((config, report) => {
      for (const [path, keys] of Object.entries(ALTERNATIVES)) {
        const [first, ...others] = keys.map((key) => config.get(path, key)).filter(isChosen);
        if (first) others.forEach((other) => report(conflict(first, other)));
      }
    }),
  },
  {
    id: 'gke/init-script-needs-generation',
    severity: 'warning',
    fixable: 'never',
    summary: 'An init script in Cloud Storage has no `gcsGeneration`.',
    why: 'The provider documents the generation as required with `gcsUri`. It makes every node run the same content.',
    source: SOURCES.clusterDocs,
    bad: scripted({}),
    good: scripted({ gcsGeneration: 1 }),
    check: eachNodeConfig((config, report) => {
      const script = config.get(INIT_SCRIPT);
      const uri = script.child('gcsUri');
      const generation = script.child('gcsGeneration');
      if (!uri.isSet || !generation.isAbsent || !script.child('gcpSecretManagerSecretUri').isAbsent) return;
      report({ at: uri, message: `${uri.name} needs ${generation.name}, the generation of the object to run.` });
    }),
  },
  {
    id: 'gke/registry-access-disabled',
    severity: 'warning',
    summary: 'Certificate authorities are listed while private registry access is off.',
    why: 'With `enabled: false`, `privateRegistryAccessConfig` may hold nothing else, and the nodes trust none of them.',
    source: SOURCES.clusterDocs,
    bad: trusting(false),
    good: trusting(true),
    check: eachNodeConfig((config, report) => {
      const access = config.get('containerdConfig.privateRegistryAccessConfig');
      const enabled = access.child('enabled');
      const authorities = access.child('certificateAuthorityDomainConfigs');
      if (!enabled.is(false) || !authorities.isFilled) return;
      report({
        at: authorities,
        message: `${authorities.name} may not be set while ${enabled.name} is ${enabled.shown}.`,
        related: [enabled],
        fixes: [removal(authorities), { title: 'Trust these authorities', edits: [enabled.set(true)] }],
      });
    }),
  },
];
