import { POOL_KINDS } from '../../catalog/types';
import { excerpt } from '../../model/words';
import { removal, renaming, using } from '../fixes';
import { doksPool } from '../pool/examples';
import { eachPool, type Rule } from '../rule';
import { keyProblem, normalizeKey, normalizeValue, valueProblem } from './syntax';

export const LABEL_SYNTAX: Rule = {
  id: 'k8s/label-syntax',
  severity: 'error',
  summary: "A node label's key or value breaks Kubernetes' syntax.",
  why: 'The pool is refused, or its nodes never register. A key is `[prefix/]name`, where the prefix is a lower-case domain name. A name or value has up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end. A value may be empty.',
  source: 'https://kubernetes.io/docs/concepts/overview/working-with-objects/labels',
  bad: doksPool({ labels: { team: 'web shop' } }),
  good: doksPool({ labels: { team: 'web-shop' } }),
  check: eachPool(POOL_KINDS, (pool, report) => {
    for (const label of pool.get('labels').entries) {
      const badKey = keyProblem(label.key);
      if (badKey) {
        const message = `"${label.name}" can't be a label key: ${badKey}.`;
        report({ at: label, message, fixes: [renaming(label, normalizeKey(label.key)), removal(label)] });
      }
      const value = label.string ?? '';
      const badValue = valueProblem(value);
      if (badValue) {
        const valid = normalizeValue(value);
        report({
          at: label,
          message: `"${excerpt(value)}" can't be the value of the label ${label.name}: ${badValue}.`,
          fixes: [valid !== '' && using(label, valid), removal(label)],
        });
      }
    }
  }),
};
