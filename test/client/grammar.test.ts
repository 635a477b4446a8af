import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate, { type IGrammar } from 'vscode-textmate';
import { beforeAll, describe, expect, it } from 'vitest';
import { alarms, poolFile } from '../support';

const GRAMMAR = 'syntaxes/pool.tmLanguage.json';
let grammar: IGrammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(readFileSync(GRAMMAR, 'utf8'), GRAMMAR),
  });
  grammar = (await registry.loadGrammar('source.pool'))!;
});

/** The innermost scope of the token in which `part` first starts. */
function scopeOf(text: string, part: string) {
  let state = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const at = line.indexOf(part);
    if (at >= 0) return tokens.find(({ endIndex }) => endIndex > at)!.scopes.at(-1);
    state = ruleStack;
  }
}

describe('the pool file grammar', () => {
  it.each([
    ['type: spotinst:azure:OceanNp', 'spotinst', 'support.class.resource'],
    ['type: "gcp:container/nodePool:NodePool" # c', 'NodePool', 'support.class.resource'],
    ['  type: a:b:c', 'a:b', 'string.unquoted.plain'],
    ['minCount: 1', 'minCount', 'entity.name.tag'],
    ['  kubernetes.io/role: web', 'role', 'entity.name.tag'],
    ['"a: b": c', 'b', 'entity.name.tag'],
    ['- key: spot', 'key', 'entity.name.tag'],
    ['- key: spot', '-', 'punctuation.definition.block.sequence.item'],
    ['minCount: -1 # unset', '-1', 'constant.numeric'],
    ['minCount: -1 # unset', 'unset', 'comment.line.number-sign'],
    ['version: 1.33.2', '33', 'string.unquoted.plain'],
    ['on: true', 'true', 'constant.language'],
    ['note: true story', 'true', 'string.unquoted.plain'],
    ['url: a#b', '#', 'string.unquoted.plain'],
    ["note: it's 4\nnext: 1", 'next', 'entity.name.tag'],
    ['- a=b:NoSchedule', 'a=b', 'string.unquoted.plain'],
    ['a: "x # y"', '#', 'string.quoted.double'],
    ["a: 'it''s'\nb: 1", 'b', 'entity.name.tag'],
    ['oceanId: ${cluster.id}', 'cluster', 'variable.other.reference'],
    ['name: "web-${cluster.name}"', 'cluster', 'variable.other.reference'],
    ['name: $${literal}', 'literal', 'string.unquoted.plain'],
    ['base: &shared', 'shared', 'variable.other.anchor'],
    ['<<: *shared', 'shared', 'variable.other.anchor'],
    ['filters: { minVcpu: 4, series: [D v3] }', 'series', 'entity.name.tag'],
    ['filters: { minVcpu: 4, series: [D v3] }', '4', 'constant.numeric'],
    ['filters: { minVcpu: 4, series: [D v3] }', 'v3', 'string.unquoted.plain'],
    ['sizes: [\n  Standard_D4s_v5,\n]', 'Standard', 'support.type.size'],
    ['data: |\n  inner: 1\nnext: 2', 'inner', 'string.unquoted.block'],
    ['data: |\n  inner: 1\n\nnext: 2', 'next', 'entity.name.tag'],
    ['- data: >-\n    inner\n  next: 2', 'next', 'entity.name.tag'],
    ['a: [1,\n---\nb: 1', '---', 'entity.other.document'],
  ])('in %j marks %j as %s', (text, part, scope) => {
    expect(scopeOf(text, part)).toBe(`${scope}.pool`);
  });

  it.each([
    'Standard_D4s_v5',
    '"standard_nc4as_t4_v3"',
    's-2vcpu-4gb',
    'c-2',
    'm7g.2xlarge',
    'n2d-highmem-8',
    'e2-micro',
  ])('marks the size %s', (size) => {
    expect(scopeOf(`key: ${size}`, size)).toBe('support.type.size.pool');
  });

  it.each(['Standard', 'Standard_LRS', 'us-east-1', 'web-2', 'pd-standard'])('takes %s for no size', (word) => {
    expect(scopeOf(`key: ${word}`, word)).toBe('string.unquoted.plain.pool');
  });
});

it('has no snippet with a prefix, which VS Code would suggest everywhere, even among values', () => {
  const snippets = Object.values(JSON.parse(readFileSync('syntaxes/snippets.json', 'utf8')));
  expect(snippets.length).toBeGreaterThan(0);
  for (const snippet of snippets) expect(snippet).not.toHaveProperty('prefix');
});

it('takes a size for one word', () => {
  const { pattern, flags } = JSON.parse(readFileSync('syntaxes/language-configuration.json', 'utf8')).wordPattern;
  expect('- sizes: [n2-standard-16, "m5.12xlarge"]'.match(new RegExp(pattern, `g${flags}`))).toEqual([
    'sizes',
    'n2-standard-16',
    'm5.12xlarge',
  ]);
});

it('has a snippet that gives a valid pool', async () => {
  const { body } = JSON.parse(readFileSync('syntaxes/snippets.json', 'utf8'))['Ocean virtual node group'];
  expect(await alarms(poolFile(body.join('\n').replace(/\$\{\d:([^}]*)\}/g, '$1')))).toEqual([]);
});
