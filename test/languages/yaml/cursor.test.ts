import { describe, expect, it } from 'vitest';
import { Catalog } from '../../../server/src/catalog/catalog';
import type { ChoiceCursor, FieldCursor, Insertion } from '../../../server/src/languages/editor';
import { documentCursorAt } from '../../../server/src/languages/yaml/document-cursor';
import { YamlEditor } from '../../../server/src/languages/yaml/editor';
import { applyEdits, type Span } from '../../../server/src/model/span';
import { indentAt } from '../../../server/src/model/text';
import { alarms } from '../../support';
import { assets } from '../../support/memory';
import { GROUP, indented, POOL } from '../../support/yaml';

const editor = new YamlEditor(new Catalog(assets));
const JSON_GROUP = '{\n  "type": "spotinst:azure:OceanNpVirtualNodeGroup",\n  "properties": {\n';

/** `‸` marks the cursor. */
function cursorAt(marked: string, name = marked.startsWith('{') ? 'web.pool.json' : 'web.pool.yaml') {
  return editor.cursorAt({ path: `/${name}`, text: marked.replace('‸', '') }, marked.indexOf('‸'));
}

function accepted(marked: string, replace: Span, { snippet, alsoEdit = [] }: Insertion) {
  const text = marked.replace('‸', '');
  const plain = snippet.replace(/\\(.)|\$0|\$\{1:(\w+)\}/g, (_, escaped, name) => escaped ?? name ?? '‸');
  return applyEdits(text, [
    ...alsoEdit,
    { ...replace, text: plain.replaceAll('\n', `\n${indentAt(text, replace.start)}`) },
  ]);
}

const place = (cursor: ReturnType<typeof cursorAt>) =>
  cursor &&
  (cursor.place === 'choice'
    ? cursor.choices.map(({ label }) => label).join()
    : `${cursor.place} ${[cursor.root, ...cursor.path].join('.')}`);

describe('where the cursor is', () => {
  it.each([
    ['  ‸\n', 'key args'],
    ['  osT‸\n  maxCount: 1\n', 'key args'],
    ['  os‸Type: Linux\n', 'key args'],
    ['  osType: ‸\n  maxCount: 1\n', 'value args.osType'],
    ['  osType:‸', 'value args.osType'],
    ['  osType: "Li‸\n  osSku: "Ubuntu"\n', 'value args.osType'],
    ['  filters:\n    ‸\n', 'key args.filters'],
    ['  filters: { minVcpu: 1, ‸ }\n', 'key args.filters'],
    ['  filters: { architectures: [‸\n  maxCount: 1\n', 'value args.filters.architectures.0'],
    ['  availabilityZones:\n    - "1"\n    - ‸\n', 'value args.availabilityZones.1'],
    ['  availabilityZones:\n    ‸\n', 'value args.availabilityZones.0'],
    ['  taints:\n    - ‸\n', 'key args.taints.0'],
    ['  taints:\n    - ‸\n      key: a\n', 'key args.taints.0'],
    ['  taints:\n    - key: a\n      ‸\n', 'key args.taints.0'],
    ['  taints:\n    - key: a\n    ‸\n', 'key args.taints.1'],
    ['  taints:\n  - effect: ‸\n', 'value args.taints.0.effect'],
    ['  ‸\n  maxCount: [\n', 'key args'],
    ['  osType: |\n    a\n  ‸\n', 'key args'],
    ['  # a‸\n', undefined],
    ['  osType: Linux # ‸\n', undefined],
    ['  osType: |\n    a‸\n', undefined],
    ['‸', 'options'],
    ['---‸', undefined],
    ['---\ntype: aws:s3:Bucket\n‸', undefined],
    ['---\ntype: digitalocean:KubernetesNodePool\nproperties:\n  clusterId: ${‸}\n', '${web.id}'],
  ])('%j', (lines, expected) => {
    expect(place(cursorAt(GROUP + lines))).toBe(expected);
    expect(place(cursorAt((GROUP + lines).replaceAll('\n', '\r\n')))).toBe(expected);
  });

  const template = `apiVersion: gotemplating.fn.crossplane.io/v1beta1\ninline:\n  template: |\n    {{ $a := 1 }}\n`;
  it.each([
    [`${POOL}    ‸`, 'key args'],
    [`${POOL}  initProvider:\n    vmSize: ‸`, 'value args.vmSize'],
    [`${POOL}  ‸`, 'key manifest.spec'],
    [`${POOL.replace('beta2', 'beta1')}    upgradeSettings:\n      ‸`, 'key args.upgradeSettings.0'],
    [`${POOL}    {{- if .a }}\n    osType: ‸\n    {{- end }}\n`, 'value args.osType'],
    [`${POOL}    osType: {{ .a‸ }}\n`, undefined],
    [
      `apiVersion: a/v1\nkind: Composition\nspec:\n  resources:\n    - base:\n${indented(`${POOL}    os‸\n`, 8)}`,
      'key args',
    ],
    [`apiVersion: a/v1\nkind: Composition\nspec:\n  ‸\n  resources:\n    - base:\n${indented(POOL, 8)}`, undefined],
    [template + indented(`${POOL}    maxPods: {{ $a }}\n    osType: ‸\n`, 4), 'value args.osType'],
    ['apiVersion: containerservice.azure.upbound.io/v1beta2\nkind: ‸', 'KubernetesCluster,KubernetesClusterNodePool'],
    ['apiVersion: v1\nkind: ‸', undefined],
    ['a: 1\n‸', undefined],
    ['resources:\n  a:\n    type: aws:eks:NodeGroup\n    properties:\n      amiType: ‸', 'value args.amiType'],
    [
      'resources:\n  a:\n    type: aws:eks:NodeGroup\n  b:\n    type: aws:s3:Bucket\n    properties:\n      ‸',
      undefined,
    ],
  ])('%j', (text, expected) => expect(place(cursorAt(text, 'any.yaml'))).toBe(expected));

  it('siblings include merged keys, but not those of another branch', () => {
    expect(cursorAt(`${GROUP}  <<: { minCount: 1 }\n  ‸\n  osType:\n`)).toMatchObject({
      siblings: ['oceanId', 'osType', 'minCount'],
    });
    expect(
      cursorAt(`${POOL}    {{ if .a }}\n    ‸\n    {{ else }}\n    maxPods: 30\n    {{ end }}\n    mode: User\n`),
    ).toMatchObject({
      siblings: ['kubernetesClusterIdRef', 'mode'],
    });
  });

  it('in any other file', () => {
    const text = 'rules:\n  a/b: off\n  c/d: war';
    expect(documentCursorAt({ path: '/poolsense.yaml', text }, text.length)).toMatchObject({
      place: 'value',
      path: ['rules', 'c/d'],
      replace: { start: text.length - 3 },
    });
  });
});

describe('what a suggestion writes', () => {
  it.each([
    [GROUP, '  osT‸\n', { key: 'osType' }, '  osType: ‸\n'],
    [GROUP, '  os‸Sku: a\n', { key: 'osType' }, '  osType: a\n'],
    [GROUP, '  ‸\n', { key: 'filters', shape: { type: 'object' } }, '  filters:\n    ‸\n'],
    [GROUP, '  ‸\n', { key: 'taints', shape: { type: 'array' } }, '  taints:\n    - ‸\n'],
    [GROUP, '  taints:\n    ‸\n', { key: 'key' }, '  taints:\n    - key: ‸\n'],
    [GROUP, '  taints:\n    - ‸\n', { key: 'a', value: { b: 1 } }, '  taints:\n    - a:\n        b: 1\n'],
    [GROUP, '  osType:‸\n', { value: '1' }, '  osType: "1"\n'],
    [GROUP, "  osType: 'L‸' # why\n", { value: 'Linux' }, "  osType: 'Linux' # why\n"],
    [GROUP, '  filters:‸\n', { value: { a: 1 } }, '  filters:\n    a: 1\n'],
    [GROUP, '  filters: { ‸ }\n', { key: 'a', shape: { type: 'array' } }, '  filters: { a: [‸] }\n'],
    [JSON_GROUP, '    "os‸"\n    "a": 1\n}}', { key: 'osType' }, '    "osType": ‸,\n    "a": 1\n}}'],
    [JSON_GROUP, '    "a": 1\n    ‸\n  }\n}', { key: 'b', value: 'c' }, '    "a": 1,\n    "b": "c"\n  }\n}'],
    [JSON_GROUP, '    "osType": L‸\n  }\n}', { value: 'Linux' }, '    "osType": "Linux"\n  }\n}'],
  ] as const)('%#', (head, before, suggestion, after) => {
    const cursor = cursorAt(head + before) as FieldCursor;
    expect(accepted(head + before, cursor.replace, cursor.write(suggestion))).toBe(head + after);
  });

  it.each([
    ['web.pool.yaml', '‸'],
    ['web.pool.json', '‸'],
    ['Pulumi.yaml', 'name: shop\nruntime: yaml\nresources:\n  ‸\n'],
  ])('each resource offered in %s is valid', async (name, text) => {
    const { choices, replace } = cursorAt(text, name) as ChoiceCursor;
    const snippets = choices.filter(({ kind }) => kind === 'snippet');
    expect(snippets.length).toBeGreaterThan(9);
    for (const snippet of snippets)
      expect(await alarms({ [name]: accepted(text, replace, snippet) }), snippet.label).toEqual([]);
  });
});
