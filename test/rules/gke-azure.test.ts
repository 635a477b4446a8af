import { expect, it } from 'vitest';
import { NETWORKS, pool, poolInSubnet, poolWithConfig } from '../../server/src/rules/gke-azure/examples';
import { alarms, findings, poolFile } from '../support';

const tags = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, 'v']));
const key = (authorizedKey: string) => poolWithConfig({ sshConfig: { authorizedKey } });

it.each([
  ['a subnet in another letter case', poolInSubnet(`${NETWORKS}/MAIN/subnets/nodes`.toLowerCase()), []],
  [
    'a network with a longer name',
    poolInSubnet(`${NETWORKS}/main2/subnets/a`),
    ['error gke-azure/subnet-outside-vnet'],
  ],
  ['a network in place of a subnet', pool({ subnetId: `${NETWORKS}/main` }), ['error gke-azure/subnet-outside-vnet']],
  ['50 nodes', pool({ autoscaling: { minNodeCount: 1, maxNodeCount: 50 } }), []],
  ['51 nodes', pool({ autoscaling: { minNodeCount: 1, maxNodeCount: 51 } }), ['warning gke-azure/node-count']],
  ['a name that starts with a digit', pool({ name: '1st' }), []],
  ['capitals in a generated name', pool({}, { name: 'webNodes' }), ['warning gke-azure/name']],
  ['50 tags', poolWithConfig({ tags: tags(50) }), []],
  ['51 tags', poolWithConfig({ tags: tags(51) }), ['error gke-azure/tags']],
  ['a tag in another script', poolWithConfig({ tags: { 部門: 'a b.+-=_:@/' } }), []],
  ['a long tag key', poolWithConfig({ tags: { ['k'.repeat(128)]: 'v' } }), ['error gke-azure/tags']],
  ['a key with options', key('no-pty,from="10.0.0.0/8" ecdsa-sha2-nistp256 AAAAE2VjZHNh ops'), []],
  ['a key type alone', key('ssh-rsa'), ['error gke-azure/ssh-key']],
  ['large annotations', pool({ annotations: { note: 'é'.repeat(131_072) } }), ['error gke-azure/annotations']],
  ['an Azure region', pool({ location: 'westus2' }), ['warning schema/invalid-value']],
])('judges %s', async (_, example, expected) => {
  expect(await alarms(poolFile(example))).toEqual(expected);
});

it('keeps a private key out of its message', async () => {
  const found = await findings(poolFile(key('-----BEGIN OPENSSH PRIVATE KEY----- hunter2')));
  expect(found.find(({ rule }) => rule === 'gke-azure/ssh-key')!.message).not.toContain('hunter2');
});
