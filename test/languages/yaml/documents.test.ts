import { describe, expect, it } from 'vitest';
import { readDocuments } from '../../../server/src/languages/yaml/documents';
import { toJson } from '../../../server/src/model/value';
import { findings, fixed } from '../../support';
import { argsOf, GROUP, located } from '../../support/yaml';

const read = (text: string, rules: 'pulumi' | 'kubectl' = 'pulumi') => readDocuments({ path: '/a.yaml', text }, rules);
const data = (text: string, rules?: 'kubectl') => read(text, rules).map(({ root }) => root && toJson(root));
const pool = (text: string) => ({ 'web.pool.yaml': text });

describe('values', () => {
  it.each([
    ['yes', 'yes', true],
    ['off', 'off', false],
    ['0755', 493, 493],
    ['1_000', 1000, 1000],
    ['22:00', '22:00', '22:00'],
    ['!!str 1.30', '1.30', '1.30'],
    ['!!int "3"', 3, 3],
    ['>-\n  a\n  b', 'a b', 'a b'],
  ])('%s', (text, pulumi, kubectl) => {
    expect(data(`a: ${text}\n`)).toEqual([{ a: pulumi }]);
    expect(data(`a: ${text}\n`, 'kubectl')).toEqual([{ a: kubectl }]);
  });

  it('own keys win over merged ones, and earlier merges over later', () => {
    const [document] = data(
      'a: &a { x: 1, y: 1, z: 1 }\nb: &b { x: 2, w: 2 }\nc:\n  y: 3\n  <<: [*a, *b]\n  z: null\n',
    );
    expect(document).toMatchObject({ c: { x: 1, y: 3, w: 2 } });
    expect(document).not.toHaveProperty('c.z');
  });

  it('markers, directives and empty documents', () => {
    expect(data('%YAML 1.2\n---\na: 1\n...\n--- # none\n--- { b: 2 }\n')).toEqual([{ a: 1 }, { b: 2 }]);
  });

  it('of a duplicate key, the last is checked', async () => {
    const tree = pool(`${GROUP}  maxCount: many\n  maxCount: 3\n`);
    expect(await located(tree)).toEqual(['6 input/duplicate-key']);
    expect(await argsOf(tree)).toMatchObject({ maxCount: 3 });
  });
});

describe('a broken document', () => {
  it.each([
    ['\tmaxCount: 3\n', 5, 'tab'],
    ['  filters:\n  \tminVcpu: 3\n', 6, 'tab'],
    ['  osType: “Linux”\n', 5, 'smart quote'],
    ['  osType: "Linux”\n', 5, 'smart quote'],
    ['\u00a0\u00a0osType: Linux\n', 5, 'no-break space'],
    ['  osType:\u00a0Linux\n  maxCount: 3\n', 5, 'no-break space'],
    ['  osType: Linux\r  maxCount: 3\n', 5, 'carriage return'],
    ['  osType: "hunter2\n', 5, 'quote is never closed'],
    ['  osType: "hunter2\n  osSku: "Ubuntu"\n', 5, 'quote is never closed'],
    ['  availabilityZones: ["1", "2"\n', 5, '[ is never closed'],
    ['  tags: { a: [hunter2]\n', 5, '{ is never closed'],
    ['  osType: *hunter2\n', 5, 'alias is undefined'],
    ['  tags: &a { b: *a }\n', 5, 'inside the value'],
    ['  osT\n', 5, 'needs a colon'],
    ['  osType:hunter2\n', 5, 'needs a colon'],
    ['  osType: hunter2: b\n', 5, 'must be in quotes'],
    ['    osType: Linux\n', 5, 'not indented like'],
    [' osType: Linux\n', 5, 'not indented like'],
    ['  - Linux\n', 5, 'List items and keys'],
    ['  osType: @hunter2\n', 5, 'cannot start with'],
  ])('%j', async (lines, line, words) => {
    for (const lineBreak of ['\n', '\r\n']) {
      const found = await findings(pool(`${GROUP}${lines}  minCount: 1\n`.replaceAll('\n', lineBreak)));
      const errors = found.filter(({ severity }) => severity !== 'info');
      expect(errors).toMatchObject([{ rule: 'input/syntax', line, message: expect.stringContaining(words) }]);
      expect(errors[0]!.message).not.toContain('hunter2');
    }
  });

  it.each([
    ['{\n"a": 1,\n}', 'no comma'],
    ['{\n// why\n"a": 1}', 'no comments'],
    ["{\n'a': 1}", 'double quotes'],
    ['{\n"a": 1 "b": 2}', 'comma'],
  ])('JSON: %j', async (text, words) => {
    expect(await findings({ 'web.pool.json': text })).toMatchObject([
      { line: 2, message: expect.stringContaining(words) },
    ]);
  });

  it('is checked up to the fault, and so are its neighbours', async () => {
    const broken = `${GROUP}  maxCount: many\n  minCount: 1\n  osType Linux\n  nonsense: 1\n`;
    const other = `${GROUP.replace('web', 'db')}  maxCount: many\n`;
    expect(await located(pool(`${broken}---\n${other}`))).toEqual([
      '5 schema/wrong-type',
      '7 input/syntax',
      '14 schema/wrong-type',
    ]);
  });

  it.each([GROUP.replace(/./gs, '$&\0'), 'type:spotinst:azure:OceanNp\n'])(
    '%j does not pass in silence',
    async (text) => {
      expect(await located(pool(text))).toContain('1 input/syntax');
    },
  );

  it.each(['  name:{ fn::secret: hunter2 }\n', '  name: fn::secret:hunter2\n'])('%j stays secret', async (line) => {
    expect(Object.values((await argsOf(pool(GROUP + line)))!)).toEqual(['o-12345678', { $secret: true }]);
  });

  it.each(['\n', '\r\n'])('a half-typed key hides nothing around it: %j', async (lineBreak) => {
    const tree = pool(`${GROUP}  osType: Linux\n  os\n  spotPercentage: 120\n`.replaceAll('\n', lineBreak));
    expect(await located(tree)).toEqual(['6 input/syntax', '7 schema/out-of-range']);
    expect(await argsOf(tree)).toEqual({ oceanId: 'o-12345678', osType: 'Linux', spotPercentage: 120, $open: true });
  });

  it('what stands under a key without its colon is not guessed at', async () => {
    const text = `${GROUP}  filters:\n    minVcpu: 4\n  updatePolicy\n    shouldRoll: true\n`;
    expect(await located(pool(text))).toEqual(['7 input/syntax']);
  });

  it('a tab and smart quotes have fixes', async () => {
    expect(await fixed(pool(`${GROUP}\tosType: “Linux”\n`))).toEqual(pool(`${GROUP}  osType: "Linux"\n`));
  });
});

describe('limits', () => {
  const doubling = (count: number, line: (index: number) => string) =>
    `a0: &a0 [x]\n${Array.from({ length: count }, (_, index) => `a${index + 1}: &a${index + 1} ${line(index)}\n`).join('')}`;

  it.each([
    ['brackets', `a: ${'['.repeat(201)}${']'.repeat(201)}`, 'input/too-deep'],
    ['very many brackets', '['.repeat(1_000_000), 'input/too-deep'],
    ['dashes', '- '.repeat(10_000), 'input/too-deep'],
    ['aliases that nest', doubling(250, (index) => `[*a${index}]`), 'input/too-deep'],
    ['aliases that double', doubling(30, (index) => `[*a${index}, *a${index}]`), 'input/too-complex'],
    ['200 levels', `${'['.repeat(200)}${']'.repeat(200)}`, undefined],
  ])('%s', (_, text, rule) => expect(read(text)[0]!.problems[0]?.rule).toBe(rule));
});
