import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Catalog } from '../../../server/src/catalog/catalog';
import type { SourceEdit } from '../../../server/src/languages/editor';
import { readDocuments } from '../../../server/src/languages/yaml/documents';
import { YamlEditor } from '../../../server/src/languages/yaml/editor';
import { stringifyYaml } from '../../../server/src/languages/yaml/print';
import { applyEdits } from '../../../server/src/model/span';
import { type Json, toJson } from '../../../server/src/model/value';
import { runs } from '../../support/runs';
import { assets } from '../../support/memory';

/** `«` and `»` mark the edit's span. */
function edited(marked: string, edit: object, name = 'web.pool.yaml') {
  const [start, end] = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const file = { path: `/${name}`, text: marked.replace(/[«»]/g, '') };
  const edits = new YamlEditor(new Catalog(assets)).edit(file, {
    type: '',
    at: { file: file.path, start, end },
    ...edit,
  } as SourceEdit);
  return edits && applyEdits(file.text, edits);
}

const set = (value: Json) => ({ op: 'replace', value });
const add = (key: string | undefined, value: Json) => ({ op: 'insert', key, value });
const [remove, wrap, unwrap] = [{ op: 'remove' }, { op: 'wrap' }, { op: 'unwrap' }];
const ignore = { op: 'ignore-changes', path: 'count' };
const HELM = 'apiVersion: v1\n';

const CASES: [string, string, object, string | undefined][] = [
  ['a scalar', 'a: «1» # why\n', set(2), 'a: 2 # why\n'],
  ['quotes stay', "a: «'x'»\n", set('y'), "a: 'y'\n"],
  ['a string that would be retyped', 'a: «1.30»\n', set('1.30'), 'a: "1.30"\n'],
  ['a string that kubectl would retype', "b: 'x'\na: «x»\n", set('no'), "b: 'x'\na: 'no'\n"],
  ['a reference is escaped', 'a: «x»\n', set('${y}'), 'a: $${y}\n'],
  ['an anchor stays', 'a: &n «1»\nb: *n\n', set(2), 'a: &n 2\nb: *n\n'],
  ['a scalar by a list', 'a: «x» # why\nb: 1\n', set(['x']), 'a: # why\n  - x\nb: 1\n'],
  ['a block by a scalar', 'a:\n  «b: 1 # why\n  c: 2»\nd: 1\n', set(1), 'a: 1\n# why\nd: 1\n'],
  ['a block list', 'a:\n«- x\n- y»\n', set(['z']), 'a:\n- z\n'],
  ['a flow list', 'a: «["x", "y"]»\n', set(['z']), 'a: ["z"]\n'],
  ['a block scalar', 'a: «|\n  x\n  y»\nb: 1\n', set('z'), 'a: z\nb: 1\n'],
  [
    'an entry',
    'a:\n    «b: 1» # why\nc: 1\n',
    add('d', { e: [1] }),
    'a:\n    b: 1 # why\n    d:\n        e:\n            - 1\nc: 1\n',
  ],
  ['an entry at the very end', '«a: 1»', add('b', 2), 'a: 1\nb: 2'],
  ['an entry with CRLF', '«a: 1»\r\n', add('b', [2]), 'a: 1\r\nb:\r\n  - 2\r\n'],
  ['an entry after an empty one', '«a:»\n\n# end\n', add('b', 2), 'a:\nb: 2\n\n# end\n'],
  ['an entry that is there but empty', '«a: # why\nb: 1»\n', add('a', 2), 'a: 2 # why\nb: 1\n'],
  ['an entry in an item', '- «a: 1»\n- b\n', add('c', 2), '- a: 1\n  c: 2\n- b\n'],
  ['an item', 'a:\n«- "x"»\n', add(undefined, 'y'), 'a:\n- "x"\n- "y"\n'],
  ['a flow entry', 'a: «{ b: 1 }»\n', add('c', 'x,y'), 'a: { b: 1, c: "x,y" }\n'],
  ['the first flow entry', 'a: «{}»\n', add('c', 1), 'a: { c: 1 }\n'],
  ['a flow item on its own line', 'a: «[\n  x # why\n]»\n', add(undefined, 'z'), 'a: [\n  x, # why\n  z\n]\n'],
  ['in the second document', 'a: 1\n---\n«b: 1»\n---\nc: [\n', add('d', 1), 'a: 1\n---\nb: 1\nd: 1\n---\nc: [\n'],
  ['removing an entry', 'a: 1\n«b»:\n  c: 1\nd: 1\n', remove, 'a: 1\nd: 1\n'],
  ['removing the last line', 'a: 1\r\n«b»: 2', remove, 'a: 1'],
  ['removing keeps comments', '«a»: "#1" # why\nb: 1\n', remove, '# why\nb: 1\n'],
  ['removing the only entry', 'a:\n  «b»: 1\nc: 1\n', remove, 'a: {}\nc: 1\n'],
  ["removing an item's first entry", '- «a»: 1\n  b: 2\n', remove, '- b: 2\n'],
  ['removing an item', '- x\n- «a: 1\n  b: 2»\n- y\n', remove, '- x\n- y\n'],
  ['removing a used anchor', '«a»: &n 1\nb: *n\n', remove, undefined],
  ['removing the first flow item', 'a: [«x», y]\n', remove, 'a: [y]\n'],
  ['removing the last flow entry', 'a: { b: 1, «c»: 2 }\n', remove, 'a: { b: 1 }\n'],
  ['removing the only flow item', 'a: [ «x» ]\n', remove, 'a: []\n'],
  ['renaming', '«"a"»: 1\n', { op: 'rename', key: 'b' }, '"b": 1\n'],
  ['wrapping', 'a:\n  «b: 1\n  # why\n  c: 2»\n', wrap, 'a:\n  - b: 1\n    # why\n    c: 2\n'],
  ['wrapping where dashes are not indented', 'z:\n- 1\na:\n  «b: 1\n  c: 2»\n', wrap, 'z:\n- 1\na:\n- b: 1\n  c: 2\n'],
  ['wrapping a flow map', 'a: «{ b: 1 }»\n', wrap, 'a: [{ b: 1 }]\n'],
  ['unwrapping', 'a:\n  «- b: 1\n    c: 2»\n', unwrap, 'a:\n  b: 1\n  c: 2\n'],
  ['unwrapping where dashes are not indented', 'a:\n«- b: 1\n  c: 2»\n', unwrap, 'a:\n  b: 1\n  c: 2\n'],
  ['unwrapping a flow list', 'a: «[{ b: 1 }]»\n', unwrap, 'a: { b: 1 }\n'],
  ['new options', '«type: t»\n', ignore, 'type: t\noptions:\n  ignoreChanges:\n    - count\n'],
  [
    'more to ignore',
    'r:\n  «web:\n    type: t\n    options: { ignoreChanges: [a] }»\n',
    ignore,
    'r:\n  web:\n    type: t\n    options: { ignoreChanges: [a, count] }\n',
  ],
  [
    'an entry beside a branch',
    `${HELM}s:\n  «a: {{ .a }}\n  {{- if .b }}\n  b: 1»\n  {{- end }}\n`,
    add('c', 1),
    `${HELM}s:\n  a: {{ .a }}\n  c: 1\n  {{- if .b }}\n  b: 1\n  {{- end }}\n`,
  ],
  [
    'an entry beside spliced lines',
    `${HELM}s:\n  «a:»\n    {{- toYaml .a | nindent 4 }}\n`,
    add('c', 1),
    `${HELM}s:\n  c: 1\n  a:\n    {{- toYaml .a | nindent 4 }}\n`,
  ],
];

describe('editing YAML', () => {
  it.each(CASES)('%s', (_, before, edit, after) => expect(edited(before, edit)).toBe(after));

  it('in an inline template', () => {
    const text = (body: string) =>
      `apiVersion: gotemplating.fn.crossplane.io/v1beta1\ninline:\n  template: |\n    {{ $a := 1 }}\n    ---\n${body}next: 1\n`;
    expect(edited(text('    «a: {{ $a }}»\n'), add('b', 'on'))).toBe(text('    a: {{ $a }}\n    b: "on"\n'));
  });
});

describe('editing JSON', () => {
  it.each([
    ['«{\n\t"a": 1\n}»', add('b', { c: ['x'] }), '{\n\t"a": 1,\n\t"b": {\n\t\t"c": ["x"]\n\t}\n}'],
    ['{\n  "a": 1,\n  «"b"»: 2\n}\n', remove, '{\n  "a": 1\n}\n'],
    ['{\n  «"a"»: 1,\n  "b": 2\n}\n', remove, '{\n  "b": 2\n}\n'],
    ['{"a":«1»}', set('x'), '{"a":"x"}'],
    ['{\n  "a": «[\n    {\n      "b": 1\n    }\n  ]»\n}', unwrap, '{\n  "a": {\n    "b": 1\n  }\n}'],
  ])('%j', (before, edit, after) => expect(edited(before, edit, 'web.pool.json')).toBe(after));
});

it('what is printed reads back the same for Pulumi and for kubectl', () => {
  const tricky = fc.constantFrom('no', '1.30', '0755', '1_000', '~', '', '- a', 'a: b', 'a #b', '<<', '22:00', 'a\nb');
  const text = fc.oneof(tricky, fc.string(), fc.string({ unit: 'binary' }));
  const { json } = fc.letrec<{ json: Json }>((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('json')),
      fc.dictionary(text, tie('json'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(json, fc.constantFrom('pulumi', 'kubectl'), (value, rules) => {
      const [document] = readDocuments({ path: '/a.yaml', text: stringifyYaml(value) }, rules);
      expect(toJson(document!.root!)).toEqual(value);
    }),
    runs(200),
  );
});
