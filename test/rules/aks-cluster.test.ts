import { describe, expect, it } from 'vitest';
import type { JsonObject } from '../../server/src/model/value';
import { clusterWith, FLAT, inSubnet, networked, OVERLAY, UUID } from '../../server/src/rules/aks/cluster/examples';
import { azureCluster, azurePool, nativeCluster } from '../../server/src/rules/aks/pool/examples';
import { documentOf, type Example, type ExampleExtras } from '../../server/src/rules/example';
import { alarms, findings, fixed, poolFile, preview } from '../support';
import { REFERENCE } from '../support/reported';

const GROUP = 'containerservice.azure.upbound.io';
const argsOf = (document: JsonObject) => document.properties as JsonObject;
const manifest = (args: JsonObject, extras?: ExampleExtras) =>
  documentOf(`${GROUP}/v1beta2/KubernetesCluster`, { ...argsOf(clusterWith({})), ...args }, extras);
const listManifest = (args: JsonObject) => {
  const { identity, defaultNodePool, ...rest } = argsOf(clusterWith({}));
  const blocks = { identity: [identity!], defaultNodePool: [defaultNodePool!] };
  return documentOf(`${GROUP}/v1beta1/KubernetesCluster`, { ...rest, ...blocks, ...args });
};
const native = (args: JsonObject, pool: JsonObject = {}) =>
  documentOf('azure-native:containerservice:ManagedCluster', {
    ...argsOf(nativeCluster({ mode: 'System', ...pool })),
    ...args,
  });
const scaler = (autoScalerProfile: JsonObject) => ({ autoScalerProfile });
const services = (serviceCidr: string, dnsServiceIp: string) => networked({ ...FLAT, serviceCidr, dnsServiceIp });
const extra = (name: string, args: JsonObject) =>
  azurePool({ name, kubernetesClusterId: '${shop.id}', ...args }, { name });
const entra = (block: JsonObject) => clusterWith({ azureActiveDirectoryRoleBasedAccessControl: block });
const authorized = (ranges: string[], args: JsonObject = {}) =>
  clusterWith({ apiServerAccessProfile: { authorizedIpRanges: ranges }, ...args });
const addresses = (count: number) => Array.from({ length: count }, (_, index) => `203.0.113.${index}`);
const flat = { networkProfile: FLAT };
const AZURE_5 = { azure: '5.89.0' };

type Row = [about: string, example: Example, expected: string[], providers?: Record<string, string>];

/** Where every alarm has a fix, the row also has to come out clean after `--fix --unsafe`. */
function table(rows: Row[]) {
  it.each(rows.map(([about, ...rest]) => ({ about, rest })))('$about', async ({ rest }) => {
    const [example, expected, providers] = rest;
    const tree = poolFile(example, providers);
    const found = (await findings(tree)).filter(({ severity }) => severity !== 'info');
    expect(found.map(({ severity, rule }) => `${severity} ${rule.replace('aks/', '')}`)).toEqual(expected);
    if (found.length > 0 && found.every(({ fixes }) => fixes.length > 0)) {
      expect(await alarms(await fixed(tree))).toEqual([]);
    }
  });
}

describe('the autoscaler profile and upgrades', () => {
  table([
    [
      'Go durations',
      clusterWith(scaler({ scanInterval: '1.5s', scaleDownUnready: '1h30m', newPodScaleUpDelay: '0' })),
      [],
    ],
    ['a negative duration', clusterWith(scaler({ scanInterval: '-10s' })), ['error autoscaler-duration']],
    ['a long unit in Crossplane', manifest(scaler({ scaleDownUnneeded: '10 min' })), ['warning autoscaler-duration']],
    ['bare seconds in azure-native', native(scaler({ scanInterval: '10' })), []],
    ['a fractional percentage', clusterWith(scaler({ maxUnreadyPercentage: 100.5 })), ['error autoscaler-range']],
    ['a percentage in a string', native(scaler({ maxTotalUnreadyPercentage: '101' })), ['error autoscaler-range']],
    ['a threshold of 50', clusterWith(scaler({ scaleDownUtilizationThreshold: '50' })), ['warning autoscaler-range']],
    ['an empty window', manifest({ maintenanceWindow: {} }), ['warning maintenance-window']],
    [
      'a day without hours',
      manifest({ maintenanceWindow: { allowed: [{ day: 'Sunday' }] } }),
      ['warning maintenance-window'],
    ],
    ['the OS channel left out', clusterWith({ automaticUpgradeChannel: 'node-image' }), []],
    [
      'old channel names',
      listManifest({ automaticChannelUpgrade: 'node-image', nodeOsChannelUpgrade: 'None' }),
      ['error upgrade-channel'],
    ],
  ]);
});

describe('access and identity', () => {
  const bare = { dnsPrefix: null, identity: null };
  table([
    ['200 ranges', authorized(addresses(200)), []],
    ['201 ranges', authorized(addresses(201)), ['error authorized-ip-conflict']],
    ['no ranges in a private cluster', authorized([], { privateClusterEnabled: true }), []],
    [
      'ranges under their old name',
      listManifest({ apiServerAuthorizedIpRanges: ['office'] }),
      ['warning authorized-ip-format'],
    ],
    ['a prefix that ends in a hyphen', clusterWith({ dnsPrefix: 'shop-' }), ['error dns-prefix']],
    [
      'a private prefix on a public cluster',
      manifest({ dnsPrefix: null, dnsPrefixPrivateCluster: 'shop' }),
      ['error dns-prefix'],
    ],
    ['an adopted cluster', manifest(bare, { spec: { managementPolicies: ['Observe', 'Update'] } }), []],
    ['azure-native without a prefix or identity', native(bare), []],
    ['no identity in a list manifest', listManifest({ identity: null }), ['error identity']],
    [
      'identities from a selector',
      manifest({ identity: { type: 'UserAssigned', identityIdsSelector: { matchControllerRef: true } } }),
      [],
    ],
    ['two identities', clusterWith({ servicePrincipal: { clientId: UUID, clientSecret: 'x' } }), ['error identity']],
    ['managed with an app', entra({ managed: true, clientAppId: UUID }), ['error aad-mode'], AZURE_5],
    ['the legacy integration', entra({ clientAppId: UUID, serverAppId: UUID, serverAppSecret: 'x' }), [], AZURE_5],
    ['workload identity in azure-native', native({ securityProfile: { workloadIdentity: { enabled: true } } }), []],
  ]);

  it('hides passwords that are written in plain text', async () => {
    const windowsProfile = { adminUsername: 'operator', adminPassword: 'correct horse' };
    const [cluster] = await preview(poolFile(native({ windowsProfile })));
    expect(cluster!.args.windowsProfile).toEqual({ adminUsername: 'operator', adminPassword: { $secret: true } });
  });
});

describe('the network', () => {
  table([
    ['an unknown mode', networked({ ...FLAT, networkPluginMode: REFERENCE, podCidr: '192.168.0.0/16' }), []],
    [
      'a pod range in a list manifest',
      listManifest({ networkProfile: [{ ...FLAT, podCidr: '192.168.0.0/16' }] }),
      ['error pod-cidr-needs-overlay'],
    ],
    [
      'two settings that kubenet lacks',
      networked({ ...OVERLAY, networkPlugin: 'kubenet', networkPolicy: 'azure' }),
      ['error network-combination'],
    ],
    ['Cilium on the node subnet', networked({ ...FLAT, networkDataPlane: 'cilium' }), []],
    [
      'Windows with Cilium',
      [networked({ ...OVERLAY, networkDataPlane: 'cilium' }), extra('win', { osType: 'Windows' })],
      ['error windows-network'],
    ],
    ['a DNS address alone', networked({ ...FLAT, dnsServiceIp: '10.2.0.10' }), ['error service-cidr-pair']],
    ['the first address for DNS', services('10.2.0.0/16', '10.2.0.1'), ['error dns-service-ip']],
    ['the second address for DNS', services('10.2.0.0/16', '10.2.0.2'), []],
    [
      "azure-native's default DNS address",
      native({ networkProfile: { serviceCidr: '10.2.0.0/16' } }),
      ['warning dns-service-ip'],
    ],
    ['a /12 for services', services('10.16.0.0/12', '10.16.0.10'), ['warning service-cidr-size']],
    ['a /13 for services', services('10.16.0.0/13', '10.16.0.10'), []],
    [
      'pods among the services',
      networked({ ...OVERLAY, podCidr: '10.2.0.0/15', serviceCidr: '10.3.0.0/16', dnsServiceIp: '10.3.0.10' }),
      ['error cidr-overlap'],
    ],
    ['a subnet in the default service range', inSubnet('10.0.4.0/22', flat), ['warning cidr-overlap']],
    [
      'a reserved subnet of two pools',
      [...inSubnet('172.31.0.0/20', flat), extra('web', { vnetSubnetId: '${nodes.id}' })],
      ['warning reserved-cidr'],
    ],
    [
      'a second pool beside an availability set',
      [azureCluster({ type: 'AvailabilitySet' }), extra('web', {})],
      ['error needs-scale-sets'],
      AZURE_5,
    ],
  ]);
});

describe('room for the nodes', () => {
  const small = { ...OVERLAY, podCidr: '192.168.0.0/21' };
  table([
    ['7 nodes and a surge node in a /24', inSubnet('10.1.0.0/24', flat, { nodeCount: 7 }), []],
    [
      '8 nodes and a surge node in a /24',
      inSubnet('10.1.0.0/24', flat, { nodeCount: 8 }),
      ['warning subnet-too-small'],
    ],
    [
      'a large surge',
      inSubnet('10.1.0.0/24', flat, { nodeCount: 6, upgradeSettings: { maxSurge: '50%' } }),
      ['warning subnet-too-small'],
    ],
    ['an unknown maxPods', inSubnet('10.1.0.0/24', flat, { nodeCount: 20, maxPods: REFERENCE }), []],
    ['an overlay in a /24', inSubnet('10.1.0.0/24', { networkProfile: OVERLAY }, { nodeCount: 100 }), []],
    [
      'two pools in one subnet',
      [...inSubnet('10.1.0.0/24', flat), extra('web', { vnetSubnetId: '${nodes.id}', nodeCount: 5 })],
      ['warning subnet-too-small'],
    ],
    ['8 nodes in a /21 pod range', networked(small, { nodeCount: 8 }), []],
    ['9 nodes in two pools', [networked(small), extra('web', { nodeCount: 6 })], ['warning pod-cidr-too-small']],
  ]);
});

it.each([
  ['10.1.1.0/24', '10.1.0.0/23'],
  // A /23 would take in the service range.
  ['10.2.1.0/24', '10.2.1.0/24'],
])('widens the subnet %s to %s', async (range, expected) => {
  const networkProfile = { ...FLAT, serviceCidr: '10.2.0.0/24', dnsServiceIp: '10.2.0.10' };
  const tree = await fixed(poolFile(inSubnet(range, { networkProfile }, { maxPods: 110 })));
  expect(tree['web.pool.yaml']).toContain(`- ${expected}`);
});
