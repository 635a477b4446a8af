import { listOf } from '../../model/words';
import { oceanGroup } from './ocean-examples';
import { eachPool, type Rule } from '../rule';
import { aksPage } from './sources';
import { byFinding, namedSizes, swapSizes } from './fixes';
import { NODE_KINDS } from './settings';

export const ENCRYPTION_RULES: readonly Rule[] = [
  {
    id: 'aks/encryption-unsupported-size',
    severity: 'error',
    summary: 'Host encryption is on for a size that does not support it.',
    why: "Azure refuses to create the VMs. A size's name does not tell: `Standard_D2_v5` supports it, and `Standard_D2_v4` does not.",
    source: aksPage('enable-host-encryption'),
    bad: oceanGroup({ encryptionAtHost: true, preferredVmSizes: ['Standard_D4_v3'] }),
    good: oceanGroup({ encryptionAtHost: true, preferredVmSizes: ['Standard_D4s_v5'] }),
    check: eachPool(NODE_KINDS, (pool, report) => {
      const encryption = pool.effective('hostEncryption');
      if (!encryption.isTrue) return;
      const incapable = namedSizes(pool).filter(({ machine }) => machine.hostEncryption === false);
      for (const sizes of byFinding(pool, incapable)) {
        const at = pool.firstOwn(sizes[0].field, encryption);
        if (!at) continue;
        const names = listOf(sizes.map(({ machine }) => machine.name));
        report({
          at,
          message: `${pool.nameOf(encryption)} is ${encryption.shown}, but ${names} can't encrypt at the host.`,
          related: [encryption, ...sizes.map(({ field }) => field)],
          fixes: [
            swapSizes(pool, sizes),
            { title: 'Turn host encryption off', edits: [pool.get('hostEncryption').set(false)] },
          ],
        });
      }
    }),
  },
];
