import { doksPool } from '../pool/examples';
import type { Rule } from '../rule';

export const K8S_RULES: readonly Rule[] = [
  {
    id: 'k8s/taint-effect',
    severity: 'error',
    summary: "A taint's effect is not one of the three, in this cloud's spelling.",
    why: 'The pool is refused.',
    source: 'https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/',
    bad: doksPool({ taints: [{ key: 'dedicated', value: 'batch', effect: 'NO_SCHEDULE' }] }),
    good: doksPool({ taints: [{ key: 'dedicated', value: 'batch', effect: 'NoSchedule' }] }),
  },
];
