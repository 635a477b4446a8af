import { excerpt } from '../../model/words';
import { documentOf } from '../example';
import { SOURCES } from '../google-cloud/sources';
import { referencedArgs } from '../references';
import { eachResource, type Rule } from '../rule';
import { NETWORKS, pool, poolInSubnet, poolWithConfig, RESOURCE_GROUP } from './examples';

const SECRET = 'https://fleet.vault.azure.net/secrets/proxy';

/** A key type and then its base64 data, with any options before them and any comment after. */
function hasPublicKey(text: string): boolean {
  const words = text.split(/\s+/);
  return words.some((word, index) => /^(ssh|ecdsa|sk)-/.test(word) && /^[A-Za-z0-9+/]/.test(words[index + 1] ?? ''));
}

export const POOL_RULES: readonly Rule[] = [
  {
    id: 'gke-azure/shutdown',
    severity: 'info',
    fixable: 'never',
    summary: 'GKE on Azure shuts down on 17 March 2027.',
    why: 'The product is in maintenance mode, which the SDK does not mention. Its workloads need a new home, such as AKS or GKE on Google Cloud.',
    source: 'https://docs.cloud.google.com/kubernetes-engine/multi-cloud/docs/azure/reference/api-permissions',
    bad: pool({}),
    good: documentOf('gcp:container:NodePool', { cluster: 'fleet', location: 'us-west1-a', nodeCount: 3 }),
    check: eachResource(['gke-azure-pool'], ({ args }, report) =>
      report({
        at: args,
        message: 'GKE on Azure is in maintenance mode and shuts down on 17 March 2027. Plan a move to AKS or GKE.',
        deprecated: true,
      }),
    ),
  },
  {
    id: 'gke-azure/node-count',
    severity: 'warning',
    raisedBy: 'overlay',
    summary: 'A pool may have fewer than 1 node or more than 50.',
    why: 'The API reference gives 1 to 50 as the range. No other source confirms it, so this is a warning.',
    source: SOURCES.azureApi,
    bad: pool({ autoscaling: { minNodeCount: 0, maxNodeCount: 3 } }),
    good: pool({ autoscaling: { minNodeCount: 1, maxNodeCount: 3 } }),
  },
  {
    id: 'gke-azure/subnet-outside-vnet',
    severity: 'error',
    fixable: 'never',
    summary: "`subnetId` is not a subnet of the cluster's virtual network.",
    why: "The API requires the cluster's `networking.virtualNetworkId` followed by `/subnets/NAME`. Where the cluster can't be traced, only that ending is checked.",
    source: SOURCES.azureApi,
    bad: poolInSubnet(`${NETWORKS}/other/subnets/nodes`),
    good: poolInSubnet(`${NETWORKS}/main/subnets/nodes`),
    check: eachResource(['gke-azure-pool'], ({ args }, report) => {
      const subnet = args.child('subnetId');
      if (subnet.string === undefined) return;
      const own = /^(.*)\/subnets\/[^/]+\/?$/i.exec(subnet.string)?.[1];
      if (own === undefined) {
        const message = `${subnet.name} must be the ID of the cluster's virtual network followed by /subnets/NAME.`;
        report({ at: subnet, message });
        return;
      }
      const network = referencedArgs(args.child('cluster'), 'gke-azure-cluster')?.get('networking.virtualNetworkId');
      const wanted = network?.string?.replace(/\/$/, '');
      if (!network || !wanted || wanted.toLowerCase() === own.toLowerCase()) return;
      report({
        at: subnet,
        message: `${subnet.name} is outside the cluster's virtual network. Use a subnet of ${excerpt(wanted, 240)}.`,
        related: [network],
      });
    }),
  },
  {
    id: 'gke-azure/proxy-ids',
    severity: 'error',
    raisedBy: 'overlay',
    fixable: 'never',
    summary: 'An ID in `proxyConfig` is malformed.',
    why: '`resourceGroupId` is `/subscriptions/ID/resourceGroups/NAME`, and `secretId` is the URL of a Key Vault secret with its version. The API refuses other forms.',
    source: SOURCES.azureApi,
    bad: poolWithConfig({ proxyConfig: { resourceGroupId: RESOURCE_GROUP, secretId: SECRET } }),
    good: poolWithConfig({ proxyConfig: { resourceGroupId: RESOURCE_GROUP, secretId: `${SECRET}/4387e9f3` } }),
  },
  {
    id: 'gke-azure/ssh-key',
    severity: 'error',
    fixable: 'never',
    summary: '`authorizedKey` is not an OpenSSH public key.',
    why: 'The API takes a line of an `authorized_keys` file. A file path, a PEM block or a private key is refused.',
    source: SOURCES.azureApi,
    bad: poolWithConfig({ sshConfig: { authorizedKey: '~/.ssh/id_ed25519.pub' } }),
    good: poolWithConfig({}),
    check: eachResource(['gke-azure-pool'], ({ args }, report) => {
      const key = args.get('config.sshConfig.authorizedKey');
      if (key.string === undefined || hasPublicKey(key.string)) return;
      // The value stays out of the message, as it may be a private key.
      report({
        at: key,
        message: `${key.name} is not an OpenSSH public key. Give the content of a .pub file, such as "ssh-ed25519 AAAA…".`,
      });
    }),
  },
];
