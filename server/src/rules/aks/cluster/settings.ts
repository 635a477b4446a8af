import type { Field } from '../../engine/field';
import type { Pool } from '../../engine/pool';
import type { Subject } from '../../engine/subject';
import { type Check, eachResource, type Reporter } from '../../rule';
import { isNative } from '../providers';

interface Paths {
  /** Where the name depends on the provider or its release, the newest comes first. */
  readonly azurerm: string | readonly string[];
  readonly native?: string;
}

const ACCESS = 'apiServerAccessProfile';
const ENTRA = 'azureActiveDirectoryRoleBasedAccessControl';

/** What each dialect calls a cluster's settings. */
const PATHS = {
  authorizedRanges: {
    azurerm: [`${ACCESS}.authorizedIpRanges`, 'apiServerAuthorizedIpRanges'],
    native: `${ACCESS}.authorizedIPRanges`,
  },
  vnetIntegration: {
    azurerm: [`${ACCESS}.virtualNetworkIntegrationEnabled`, `${ACCESS}.vnetIntegrationEnabled`],
    native: `${ACCESS}.enableVnetIntegration`,
  },
  private: { azurerm: 'privateClusterEnabled', native: `${ACCESS}.enablePrivateCluster` },
  privateZone: { azurerm: 'privateDnsZoneId', native: `${ACCESS}.privateDNSZone` },
  identityIds: { azurerm: 'identity.identityIds', native: 'identity.userAssignedIdentities' },
  entra: { azurerm: ENTRA, native: 'aadProfile' },
  serverAppSecret: { azurerm: [`${ENTRA}.serverAppSecret`, `${ENTRA}.serverAppSecretSecretRef`] },
  rbac: { azurerm: 'roleBasedAccessControlEnabled', native: 'enableRBAC' },
  noLocalAccounts: { azurerm: 'localAccountDisabled', native: 'disableLocalAccounts' },
  oidc: { azurerm: 'oidcIssuerEnabled', native: 'oidcIssuerProfile.enabled' },
  workloadIdentity: { azurerm: 'workloadIdentityEnabled', native: 'securityProfile.workloadIdentity.enabled' },
  gmsaServer: { azurerm: 'windowsProfile.gmsa.dnsServer', native: 'windowsProfile.gmsaProfile.dnsServer' },
  gmsaDomain: { azurerm: 'windowsProfile.gmsa.rootDomain', native: 'windowsProfile.gmsaProfile.rootDomainName' },
  channel: {
    azurerm: ['automaticUpgradeChannel', 'automaticChannelUpgrade'],
    native: 'autoUpgradeProfile.upgradeChannel',
  },
  osChannel: {
    azurerm: ['nodeOsUpgradeChannel', 'nodeOsChannelUpgrade'],
    native: 'autoUpgradeProfile.nodeOSUpgradeChannel',
  },
  tier: { azurerm: 'skuTier', native: 'sku.tier' },
  costAnalysis: { azurerm: 'costAnalysisEnabled', native: 'metricsProfile.costAnalysis.enabled' },
  virtualNodes: { azurerm: 'aciConnectorLinux', native: 'addonProfiles.aciConnectorLinux' },
  noProxy: { azurerm: ['httpProxyConfig.noProxy', 'httpProxyConfig.noProxies'], native: 'httpProxyConfig.noProxy' },
  allowedHours: { azurerm: ['maintenanceWindow.allowed', 'maintenanceWindow.alloweds'] },
  blockedTimes: { azurerm: ['maintenanceWindow.notAllowed', 'maintenanceWindow.notAlloweds'] },
  plugin: network('networkPlugin'),
  pluginMode: network('networkPluginMode'),
  networkMode: network('networkMode'),
  policy: network('networkPolicy'),
  dataPlane: {
    azurerm: ['networkProfile.networkDataPlane', 'networkProfile.ebpfDataPlane'],
    native: 'networkProfile.networkDataplane',
  },
  networkSecurity: network('advancedNetworking.securityEnabled', 'advancedNetworking.security.enabled'),
  podRange: network('podCidr'),
  podRanges: network('podCidrs'),
  serviceRange: network('serviceCidr'),
  serviceRanges: network('serviceCidrs'),
  dnsAddress: network('dnsServiceIp', 'dnsServiceIP'),
  ipVersions: network('ipVersions', 'ipFamilies'),
  balancerSku: network('loadBalancerSku'),
  balancerProfile: network('loadBalancerProfile'),
  natProfile: network('natGatewayProfile'),
  outboundType: network('outboundType'),
} satisfies Record<string, Paths>;

export type Setting = keyof typeof PATHS;

function network(azurerm: string, native: string = azurerm): Paths {
  return { azurerm: `networkProfile.${azurerm}`, native: `networkProfile.${native}` };
}

/** A setting under the name that this cluster uses. It is always absent in a dialect that lacks it. */
export function settingOf(cluster: Subject, setting: Setting): Field {
  const { azurerm, native }: Paths = PATHS[setting];
  const fields = [isNative(cluster) ? (native ?? []) : azurerm].flat().map((path) => cluster.args.get(path));
  return (
    fields.find((field) => field.shape && field.isSet) ??
    fields.find((field) => field.shape && !field.isAbsent) ??
    fields.find((field) => cluster.offers(field.shape)) ??
    fields[0] ??
    cluster.nothing
  );
}

export function eachCluster(run: (cluster: Subject, report: Reporter) => void): Check {
  return eachResource(['aks-cluster'], run);
}

/** For what the azurerm provider demands, and Azure's API does not. */
export function eachAzurermCluster(run: (cluster: Subject, report: Reporter) => void): Check {
  return eachCluster((cluster, report) => {
    if (!isNative(cluster)) run(cluster, report);
  });
}

/**
 * Whether a setting that is left out certainly takes its usual default. A cluster that Crossplane only adopts keeps
 * what it has, and an Automatic cluster has defaults of its own.
 */
export function takesDefaults({ args, tool, isCreated }: Subject): boolean {
  const sku = args.get('sku.name');
  return (isCreated || !tool.fillsUnsetFields) && (!sku.shape || sku.isNot('Automatic'));
}

/** The cluster's own pools, and those that are certain to join it. */
export function poolsOf({ pools }: Subject): Pool[] {
  return [...new Set([...pools, ...(pools[0]?.peers ?? [])])];
}
