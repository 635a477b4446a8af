import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keyProblem, normalizeKey, normalizeValue, valueProblem } from '../../server/src/rules/k8s/syntax';
import { aksPool, doksPool, eksGroup } from '../../server/src/rules/pool/examples';
import { runs } from '../support/runs';
import { fixed, poolFile, preview } from '../support';
import { REFERENCE, reported } from '../support/reported';

describe('labels', () => {
  it.each([
    ['example.com/Tier_1.a', '', true],
    ['a'.repeat(63), 'b'.repeat(63), true],
    ['a'.repeat(64), 'b', false],
    ['a', 'b'.repeat(64), false],
    ['Example.com/tier', 'web', false],
    ['example..com/tier', 'web', false],
    ['/tier', 'web', false],
    ['example.com/', 'web', false],
    ['a/b/c', 'web', false],
    ['-tier', 'web', false],
    ['tier', 'web.', false],
    ['équipe', 'web', false],
    ['owner', 'ops@example.com', false],
    ['tier', REFERENCE, true],
  ])('%s: %s', async (key, value, isValid) => {
    const found = await reported(doksPool({ labels: { [key]: value } }), 'k8s');
    expect(found).toEqual(isValid ? [] : ['error k8s/label-syntax']);
  });

  it('does not rename a label over another', async () => {
    const [pool] = await preview(await fixed(poolFile(doksPool({ labels: { 'a b': 'x', 'a-b': 'y' } }))));
    expect(pool?.args.labels).toEqual({ 'a-b': 'y' });
  });

  it('normalises any text to something valid, and leaves valid text alone', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aZ9-_./ é語', 'x'.repeat(60)), maxLength: 12 });
    fc.assert(
      fc.property(text, (one) => {
        expect(keyProblem(normalizeKey(one) ?? 'nothing')).toBeUndefined();
        expect(valueProblem(normalizeValue(one))).toBeUndefined();
        if (!keyProblem(one)) expect(normalizeKey(one)).toBe(one);
      }),
      runs(500),
    );
  });
});

describe('taints', () => {
  it.each([
    ['gpu:NoSchedule', 'gpu:NoSchedule'],
    ['gpu=:NoExecute', 'gpu=:NoExecute'],
    ['gpu=true', 'gpu=true:NoSchedule'],
    ['gpu=true:NO_EXECUTE', 'gpu=true:NoExecute'],
    ['gpu=true:PreferNoSchedul', 'gpu=true:PreferNoSchedule'],
    ['gpu = a b: NoSchedule', 'gpu=a-b:NoSchedule'],
    ['gpu=a=b:NoSchedule', 'gpu=a-b:NoSchedule'],
  ])('%s is fixed to %s', async (taint, expected) => {
    const [pool] = await preview(await fixed(poolFile(aksPool({ nodeCount: 1, nodeTaints: [taint] }))));
    expect(pool?.args.nodeTaints).toEqual([expected]);
  });

  const taint = (key: string, effect: string) => ({ key, value: 'x', effect });
  it.each([
    [doksPool({ taints: [taint('a b', 'NoSchedule')] }), ['warning k8s/taint-syntax']],
    [eksGroup({ taints: [taint('a', 'NoSchedule')] }), ['error k8s/taint-effect']],
    [eksGroup({ taints: [taint('a', 'NO_EXECUTE'), taint('a', 'NO_EXECUTE')] }), ['warning k8s/duplicate-taint']],
    [eksGroup({ taints: [taint('a', REFERENCE), taint('a', REFERENCE)] }), []],
    [aksPool({ nodeTaints: ['a=1:NoSchedule', 'a:NoSchedule'] }), ['warning k8s/duplicate-taint']],
    [aksPool({ nodeTaints: [REFERENCE] }), []],
  ])('case %#', async (example, expected) => {
    expect(await reported(example, 'k8s')).toEqual(expected);
  });
});
