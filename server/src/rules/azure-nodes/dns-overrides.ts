import type { Edit } from '../../model/finding';
import type { JsonObject } from '../../model/value';
import { excerpt, listOf } from '../../model/words';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { setting } from '../fixes';
import { oceanGroup } from './ocean-examples';
import { type Check, eachPool, type Reporter, type Rule } from '../rule';
import { AKS_API, KARPENTER_NODE_CLASS, LOCAL_DNS_PAGE } from './sources';
import { isOcean, localDnsIn, NODE_KINDS } from './settings';

/** The overrides for one kind of traffic. Ocean lists them, each with a `zone`; Azure's own API keys them by zone. */
export interface OverrideSet {
  readonly field: Field;
  readonly traffic: 'vnet' | 'kube';
  readonly overrides: readonly Override[];
}

interface Override {
  readonly field: Field;
  /** In lower case and without a final dot, if it is known. */
  readonly zone?: string;
}

const ROOT = '.';
const CLUSTER = 'cluster.local';

export function withOverrides(overrides: JsonObject): JsonObject {
  return oceanGroup({ filters: { minVcpu: 4 }, localDnsProfiles: [{ mode: 'Required', ...overrides }] });
}

function vnetZones(root: JsonObject, cluster: JsonObject = {}, ...others: JsonObject[]): JsonObject {
  return withOverrides({ vnetDnsOverrides: [{ zone: ROOT, ...root }, { zone: CLUSTER, ...cluster }, ...others] });
}

export const DNS_OVERRIDE_RULES: readonly Rule[] = [
  {
    id: 'aks/local-dns-root-forward',
    severity: 'error',
    summary: "The virtual network's root zone is forwarded to CoreDNS.",
    why: "CoreDNS itself resolves outside names through the node's DNS, so AKS refuses this profile.",
    source: LOCAL_DNS_PAGE,
    bad: vnetZones({ forwardDestination: 'ClusterCoreDNS' }),
    good: vnetZones({ forwardDestination: 'VnetDNS' }),
    check: eachOverride(({ field, zone }, set, report) => {
      const at = field.child('forwardDestination');
      if (set.traffic !== 'vnet' || zone !== ROOT || !at.is('ClusterCoreDNS')) return;
      const message = `Zone "." of ${set.field.name} can't be forwarded to ClusterCoreDNS. Use VnetDNS.`;
      report({ at, message, fixes: [setting(at, 'VnetDNS')] });
    }),
  },
  {
    id: 'aks/local-dns-cluster-forward',
    severity: 'error',
    summary: "`cluster.local` is forwarded to the virtual network's DNS.",
    why: 'Only CoreDNS knows the names of services and pods, so AKS refuses this profile. For a zone below `cluster.local` only Karpenter is known to refuse it, and this is a warning.',
    source: LOCAL_DNS_PAGE,
    bad: vnetZones({}, { forwardDestination: 'VnetDNS' }),
    good: vnetZones({}, { forwardDestination: 'ClusterCoreDNS' }),
    check: eachOverride(({ field, zone }, _, report) => {
      const at = field.child('forwardDestination');
      if (!zone || !isInCluster(zone) || !at.is('VnetDNS')) return;
      report({
        at,
        severity: zone === CLUSTER ? 'error' : 'warning',
        message: `Zone ${excerpt(zone)} is forwarded to VnetDNS, which doesn't know the cluster's names. Use ClusterCoreDNS.`,
        fixes: [setting(at, 'ClusterCoreDNS')],
      });
    }),
  },
  {
    id: 'aks/local-dns-external-forward',
    severity: 'warning',
    summary: "A zone outside the cluster is forwarded from the virtual network's overrides to CoreDNS.",
    why: "Karpenter refuses such a profile for AKS nodes. AKS's own documentation says so only of the root zone.",
    source: KARPENTER_NODE_CLASS,
    bad: vnetZones({}, {}, { zone: 'example.com', forwardDestination: 'ClusterCoreDNS' }),
    good: vnetZones({}, {}, { zone: 'example.com', forwardDestination: 'VnetDNS' }),
    check: eachOverride(({ field, zone }, set, report) => {
      const at = field.child('forwardDestination');
      if (set.traffic !== 'vnet' || !zone || zone === ROOT || isInCluster(zone) || !at.is('ClusterCoreDNS')) return;
      const message = `Zone ${excerpt(zone)} of ${set.field.name} is outside the cluster, so AKS may refuse to forward it to ClusterCoreDNS. Use VnetDNS.`;
      report({ at, message, fixes: [setting(at, 'VnetDNS')] });
    }),
  },
  {
    id: 'aks/local-dns-tcp-verify',
    severity: 'error',
    summary: 'One DNS override has both `ForceTCP` and `Verify`.',
    why: 'AKS refuses a profile that verifies stale answers over forced TCP.',
    source: LOCAL_DNS_PAGE,
    bad: vnetZones({}, { protocol: 'ForceTCP', serveStale: 'Verify' }),
    good: vnetZones({}, { protocol: 'ForceTCP', serveStale: 'Immediate' }),
    check: eachOverride(({ field }, _, report) => {
      const at = field.child('serveStale');
      const protocol = field.child('protocol');
      if (!at.is('Verify') || !protocol.is('ForceTCP')) return;
      report({
        at,
        message: `${at.name} can't be Verify while ${protocol.name} is ForceTCP. Use Immediate, or PreferUDP.`,
        related: [protocol],
        fixes: [setting(at, 'Immediate'), setting(protocol, 'PreferUDP')],
      });
    }),
  },
  {
    id: 'aks/local-dns-serve-stale-spelling',
    severity: 'warning',
    summary: '`serveStale` is `Disabled`, which the API spells `Disable`.',
    why: "The documentation writes `Disabled`, but Azure's API defines only `Disable`.",
    source: AKS_API,
    bad: vnetZones({ serveStale: 'Disabled' }),
    good: vnetZones({ serveStale: 'Disable' }),
    check: eachOverride(({ field }, _, report) => {
      const at = field.child('serveStale');
      if (!at.is('Disabled')) return;
      const message = `${at.name} is Disabled, but Azure's API spells it Disable.`;
      report({ at, message, fixes: [{ ...setting(at, 'Disable'), safe: true }] });
    }),
  },
  {
    id: 'aks/local-dns-missing-zone',
    severity: 'warning',
    summary: 'A set of DNS overrides lacks `.` or `cluster.local`.',
    why: "Karpenter requires both zones in each set, and AKS's own template has both. Whether AKS fills in a missing one is not documented.",
    source: KARPENTER_NODE_CLASS,
    bad: withOverrides({ vnetDnsOverrides: [{ zone: CLUSTER }] }),
    good: vnetZones({}),
    check: eachPool(NODE_KINDS, (pool, report) => {
      for (const set of overrideSets(pool)) {
        const zones = set.overrides.flatMap(({ zone }) => zone ?? []);
        const missing = [ROOT, CLUSTER].filter((zone) => !zones.includes(zone));
        if (zones.length === 0 || zones.length !== set.field.length || missing.length === 0) continue;
        const names = missing.map((zone) => `"${zone}"`);
        report({
          at: set.field,
          message: `${set.field.name} has no zone ${listOf(names, 'or')}, so AKS may refuse the profile.`,
          fixes: [{ title: `Add ${listOf(names)}`, edits: missing.map((zone) => addZone(set, zone)) }],
        });
      }
    }),
  },
];

/** A pool's own overrides, if its profile is in use. Inherited ones are reported on the cluster. */
export function overrideSets(pool: Pool): OverrideSet[] {
  const profile = localDnsIn(pool.get('localDns'))?.profile;
  if (!profile) return [];
  return (['vnet', 'kube'] as const).map((traffic) => {
    const field = profile.child(isOcean(pool) ? `${traffic}DnsOverrides` : `${traffic}DNSOverrides`);
    const overrides = isOcean(pool)
      ? field.items.map((item) => ({ field: item, zone: bareZone(item.child('zone').string) }))
      : field.entries.map((entry) => ({ field: entry, zone: bareZone(entry.key) }));
    return { field, traffic, overrides };
  });
}

function eachOverride(run: (override: Override, set: OverrideSet, report: Reporter) => void): Check {
  return eachPool(NODE_KINDS, (pool, report) => {
    for (const set of overrideSets(pool)) set.overrides.forEach((override) => run(override, set, report));
  });
}

function bareZone(zone: string | undefined): string | undefined {
  return zone === ROOT ? zone : zone?.toLowerCase().replace(/\.$/, '');
}

function isInCluster(zone: string): boolean {
  return zone === CLUSTER || zone.endsWith(`.${CLUSTER}`);
}

function addZone({ field, traffic }: OverrideSet, zone: string): Edit {
  const settings = { forwardDestination: traffic === 'vnet' && zone === ROOT ? 'VnetDNS' : 'ClusterCoreDNS' };
  return field.shape?.type === 'array' ? field.append({ zone, ...settings }) : field.child(zone).set(settings);
}
