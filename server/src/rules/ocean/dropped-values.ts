import { overrideSets, withOverrides } from '../azure-nodes/dns-overrides';
import { OCEAN_KINDS } from '../azure-nodes/settings';
import { dropping, removal } from '../fixes';
import { eachPool, type Rule } from '../rule';
import { oceanGroup } from '../azure-nodes/ocean-examples';
import { LOCAL_DNS_CODE } from './sources';

const DNS_NUMBERS = ['maxConcurrent', 'cacheDurationInSeconds', 'serveStaleDurationInSeconds'];
const CLUSTER_ZONE = { zone: 'cluster.local' };

/** What the provider accepts and then never sends. */
export const DROPPED_VALUE_RULES: readonly Rule[] = [
  {
    id: 'ocean/extra-block-ignored',
    severity: 'warning',
    summary: '`localDnsProfiles`, `linuxOsConfigs` or `sysctls` has more than one item.',
    why: 'Each is a list in the SDK and a single object in the API. The provider sends the first item and drops the rest.',
    source: LOCAL_DNS_CODE,
    bad: oceanGroup({ linuxOsConfigs: [{ sysctls: [{ vmMaxMapCount: 131072 }, { vmMaxMapCount: 262144 }] }] }),
    good: oceanGroup({ linuxOsConfigs: [{ sysctls: [{ vmMaxMapCount: 262144 }] }] }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      const config = pool.get('linuxConfig');
      for (const list of [pool.get('localDns'), config, config.get(0, 'sysctls')]) {
        const extras = list.items.slice(1);
        if (!extras[0]) continue;
        report({
          at: extras[0],
          message: `${list.name} has more than one item, but the provider sends only the first.`,
          fixes: [{ title: 'Keep only the first item', edits: extras.map((extra) => extra.remove()) }],
        });
      }
    }),
  },
  {
    id: 'ocean/local-dns-duplicate-zone',
    severity: 'warning',
    summary: 'A DNS override repeats a zone, or has an empty one.',
    why: 'The provider turns the list into a map by zone. The last override of a zone wins, and one without a zone is dropped.',
    source: LOCAL_DNS_CODE,
    bad: withOverrides({ kubeDnsOverrides: [{ zone: '.' }, CLUSTER_ZONE, { zone: '.', queryLogging: 'Log' }] }),
    good: withOverrides({ kubeDnsOverrides: [{ zone: '.', queryLogging: 'Log' }, CLUSTER_ZONE] }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      for (const { field: list } of overrideSets(pool)) {
        const zones = list.items.map((item) => item.child('zone')).filter(({ string }) => string !== undefined);
        const winners = new Map(zones.map((zone) => [zone.string, zone]));
        for (const at of zones) {
          const winner = winners.get(at.string) ?? at;
          if (winner === at && !at.is('')) continue;
          report({
            at,
            message: at.is('')
              ? `${at.name} is empty, so the provider drops this override. The root zone is ".".`
              : `Zone "${at.shown}" comes again later in ${list.name}, so the provider drops this override.`,
            related: at.is('') ? [] : [winner],
            fixes: [dropping(at.parent, 'override')],
          });
        }
      }
    }),
  },
  {
    id: 'ocean/local-dns-value-ignored',
    severity: 'warning',
    summary: 'A number in a DNS override is 0 or less.',
    why: 'The provider sends only positive numbers, so the default applies: a cache duration of 0 does not turn the cache off. `-1` is the usual way to say "not set", and gets no finding.',
    source: LOCAL_DNS_CODE,
    bad: withOverrides({ kubeDnsOverrides: [{ zone: '.', cacheDurationInSeconds: 0 }, CLUSTER_ZONE] }),
    good: withOverrides({ kubeDnsOverrides: [{ zone: '.', cacheDurationInSeconds: 1 }, CLUSTER_ZONE] }),
    check: eachPool(OCEAN_KINDS, (pool, report) => {
      const overrides = overrideSets(pool).flatMap(({ field }) => field.items);
      for (const at of overrides.flatMap((override) => DNS_NUMBERS.map((key) => override.child(key)))) {
        if (at.number === undefined || at.number > 0) continue;
        report({
          at,
          message: `${at.name} is ${at.shown}, which the provider drops, so the default of ${JSON.stringify(at.shape?.default)} applies. Use 1 or more.`,
          fixes: [removal(at)],
        });
      }
    }),
  },
];
