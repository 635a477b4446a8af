import { describe, expect, it } from 'vitest';
import { alarms, findings } from '../support';
import { doksProgram, group } from '../support/samples';

const FAULTY = group('spotPercentage: 120');
const summary = async (tree: Record<string, string>) =>
  (await findings(tree)).map(({ line, rule }) => `${line} ${rule}`);

describe('poolsense.yaml', () => {
  it.each([
    ['rules: { schema/out-of-range: warning }', ['warning schema/out-of-range']],
    ['rules: { schema/*: off }', []],
    ['rules: { schema/out-of-range: error, schema/*: off }', ['error schema/out-of-range']],
    ['ignore: [old]', []],
    ['ignore: [teams/old/]', []],
    ['ignore: ["*.pool.yaml"]', []],
    ['ignore: ["teams/{old,older}/**"]', []],
    ['ignore: [old/web.pool.yaml]', ['error schema/out-of-range']],
    ['', ['error schema/out-of-range']],
  ])('applies %s', async (settings, expected) => {
    expect(await alarms({ 'poolsense.yaml': settings, 'teams/old/web.pool.yaml': FAULTY })).toEqual(expected);
  });

  it('uses only the nearest file', async () => {
    const tree = {
      'poolsense.yaml': 'rules: { schema/*: off }',
      'a/poolsense.yaml': '{}',
      'a/x.pool.yaml': FAULTY,
      'b/x.pool.yaml': FAULTY,
    };
    expect((await findings(tree)).map(({ file }) => file)).toEqual(['a/x.pool.yaml']);
  });

  it.each([
    ['\nrule: {}', 'rule is not a setting. Did you mean rules?'],
    [
      'rules:\n  schema/out-of-rang: off',
      'schema/out-of-rang is not a rule or family. Did you mean schema/out-of-range?',
    ],
    ['rules:\n  schema/*: quiet', 'The level of schema/* must be off, info, warning or error.'],
    ['\nignore: old', 'ignore must be a list of globs.'],
    ['providers:\n  gcp: newest', 'The version of gcp must look like 2.7.0.'],
  ])('names the line of the mistake in %j', async (settings, message) => {
    expect(await findings({ 'poolsense.yaml': settings })).toMatchObject([
      { line: 2, rule: 'input/invalid-settings', message },
    ]);
  });
});

describe('suppression comments', () => {
  const IGNORE = '# poolsense-ignore schema/out-of-range';

  it.each([
    ['its own line', group(`spotPercentage: 120 ${IGNORE} -- agreed`, 'drainingTimeout: 1'), ['6 schema/out-of-range']],
    ['the next property', group(IGNORE, 'filters:', '  minVcpu: 1', 'spotPercentage: 120'), ['8 schema/out-of-range']],
    ['the next resource', `${IGNORE}\n${FAULTY}---\n${FAULTY.replace('web', 'jobs')}`, ['12 schema/out-of-range']],
    ['the file', `${FAULTY}# poolsense-ignore-file\n`, []],
    ['one rule in the file', `# poolsense-ignore-file schema/*\n${FAULTY}`, []],
    [
      'nothing from inside a string',
      group(`tags: { note: "x ${IGNORE}" }`, 'spotPercentage: 120'),
      ['6 schema/out-of-range'],
    ],
  ])('covers %s', async (_, text, expected) => {
    expect(await summary({ 'web.pool.yaml': text })).toEqual(expected);
    expect(await summary({ 'web.pool.yaml': text.replaceAll('\n', '\r\n') })).toEqual(expected);
  });

  it('takes several rules, in code too', async () => {
    const program = doksProgram('size: "c-4", autoScale: true, minNodes: 5, maxNodes: 2, tags: ["a b"]');
    expect(await alarms({ 'index.ts': program })).toHaveLength(2);
    const comment = '// poolsense-ignore pool/min-exceeds-max, doks/tag-format\nnew digi';
    expect(await findings({ 'index.ts': program.replace('new digi', comment) })).toEqual([]);
  });

  it('reports one that is unused, and removes it', async () => {
    const [finding] = await findings({ 'web.pool.yaml': group(IGNORE, 'spotPercentage: 20') });
    expect(finding).toMatchObject({ rule: 'input/unused-suppression', severity: 'info', line: 5 });
    expect(finding!.fixes[0]!.after['web.pool.yaml']).toBe(group('spotPercentage: 20'));
  });

  it('does not call one unused if the rule met an unknown', async () => {
    const program = doksProgram('size: "c-4", autoScale: true, minNodes: 1, maxNodes: config.requireNumber("most")');
    const ignoring = program.replace('new digi', '// poolsense-ignore pool/min-exceeds-max\nnew digi');
    expect(await findings({ 'index.ts': ignoring })).toEqual([]);
    expect(await summary({ 'index.ts': ignoring.replace('config.requireNumber("most")', '3') })).toEqual([
      '4 input/unused-suppression',
    ]);
  });

  it('says when the rule does not exist', async () => {
    const [finding] = await findings({
      'web.pool.yaml': group('# poolsense-ignore schema/out-of-rnage', 'minCount: 1'),
    });
    expect(finding!.message).toBe('There is no rule schema/out-of-rnage. Did you mean schema/out-of-range?');
  });
});
