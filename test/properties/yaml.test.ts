import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { Catalog } from '../../server/src/catalog/catalog';
import type { SourceEdit } from '../../server/src/languages/editor';
import { readDocuments } from '../../server/src/languages/yaml/documents';
import { YamlEditor } from '../../server/src/languages/yaml/editor';
import { YamlReader } from '../../server/src/languages/yaml/reader';
import { applyEdits } from '../../server/src/model/span';
import { type Entry, type Json, type Path, toJson, type Value, walk } from '../../server/src/model/value';
import { runs } from '../support/runs';
import { assets, memoryFiles } from '../support/memory';
import { GROUP, indented, POOL } from '../support/yaml';

const RUNS = runs(400);
const catalog = new Catalog(assets);
const editor = new YamlEditor(catalog);

const key = fc.constantFrom('a', 'b', 'c', 'd e');
const { json } = fc.letrec<{ json: Json }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    fc.constantFrom<Json>(1, true, 'x', '1.30', 'a, b', '# c', 'two\nlines\n'),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(key, tie('json'), { noNullPrototype: true }),
  ),
}));

const commented = (text: string) => (text.includes('|') ? text : text.replaceAll('\n', ' # note\n'));
const LAYOUTS: [string, (data: Json) => string][] = [
  ['a.yaml', (data) => stringify(data)],
  ['a.yaml', (data) => commented(stringify(data, { indent: 4 }))],
  ['a.yaml', (data) => commented(stringify(data, { indentSeq: false })).replaceAll('\n', '\r\n')],
  ['a.yaml', (data) => stringify(data, { collectionStyle: 'flow', lineWidth: 0 }).trimEnd()],
  ['a.yaml', (data) => commented(JSON.stringify(data, undefined, 2).replace(/"(\w)":/g, '$1:'))],
  ['a.json', (data) => JSON.stringify(data, undefined, '\t')],
  ['a.json', (data) => JSON.stringify(data)],
];

/** The same change, made to plain data. */
function changed(data: Json, [step, ...rest]: Path, change: (old: Json) => Json | undefined): Json | undefined {
  if (step === undefined) return change(data);
  const pairs = Object.entries(data as Record<string, Json>)
    .map(([name, child]) => [name, name === String(step) ? changed(child, rest, change) : child] as const)
    .filter(([, child]) => child !== undefined);
  return (Array.isArray(data) ? pairs.map(([, child]) => child) : Object.fromEntries(pairs)) as Json;
}

function editsAt(value: Value, entry: Entry | undefined, fresh: Json): [object, (old: Json) => Json | undefined][] {
  const at = value.origin;
  const edits: ReturnType<typeof editsAt> = [
    [{ op: 'replace', at, value: fresh }, () => fresh],
    [{ op: 'remove', at: entry?.key ?? at }, () => undefined],
    [{ op: 'wrap', at }, (old) => [old]],
  ];
  if (value.kind === 'map')
    edits.push([{ op: 'insert', at, key: 'z', value: fresh }, (old) => ({ ...(old as object), z: fresh })]);
  if (value.kind === 'list') edits.push([{ op: 'insert', at, value: fresh }, (old) => [...(old as Json[]), fresh]]);
  if (value.kind === 'list' && value.items.length === 1)
    edits.push([{ op: 'unwrap', at }, (old) => (old as Json[])[0]]);
  return edits;
}

it('an edit changes the data as asked, in any layout, and keeps every comment', () => {
  fc.assert(
    fc.property(json, json, json, fc.constantFrom(...LAYOUTS), (first, second, fresh, [name, layout]) => {
      const data = JSON.parse(JSON.stringify({ first, second })) as Json;
      const file = { path: `/${name}`, text: layout(data) };
      walk(readDocuments(file, 'pulumi')[0]!.root!, (value, path, entry) => {
        for (const [edit, change] of path.length > 0 ? editsAt(value, entry, fresh) : []) {
          const edits = editor.edit(file, { type: '', ...edit } as SourceEdit);
          if (!edits && 'op' in edit && edit.op === 'unwrap') continue;
          const text = applyEdits(file.text, edits!);
          const story = JSON.stringify([file.text, edit, text]);
          const [after] = readDocuments({ ...file, text }, 'pulumi');
          expect(after!.problems, story).toEqual([]);
          expect(toJson(after!.root!), story).toEqual(changed(data, path, change));
          expect(text.split('# note').length, story).toBe(file.text.split('# note').length);
        }
      });
    }),
    { ...RUNS, numRuns: 100 },
  );
});

const HELM = `{{- if .on }}\n${POOL}    zones: ["1", {{ .z }}]\n    {{- if .a }}\n    maxPods: 30\n    {{- else }}\n    nodeLabels:\n      {{- toYaml .b | nindent 6 }}\n    {{- end }}\n{{- end }}\n`;
const FILES = [
  [
    '/a.pool.yaml',
    `${GROUP}  tags: &t { a: "\${db.id}" }\n---\n${GROUP.replace('web', 'db')}  taints:\n    - key: a\n---\n${POOL}`,
  ],
  ['/a.pool.json', JSON.stringify(parse(GROUP), undefined, 2)],
  [
    '/Pulumi.yaml',
    `runtime: yaml\nvariables:\n  a: { fn::join: [",", [b]] }\nresources:\n  web:\n${indented(GROUP, 4)}      name: \${a}\n`,
  ],
  ['/helm.yaml', `${HELM}---\n${POOL}`],
  ['/inline.yaml', `apiVersion: gotemplating.fn.crossplane.io/v1beta1\ninline:\n  template: |\n${indented(HELM, 4)}`],
] as const;
const PIECES = [...' \n\t:-#"\'[]{},&*|$“', '{{', '}}', '${', '---\n', '{{ end }}', '\r\n', ''];

it('after any damage, a reader that remembers agrees with a fresh one, and all ranges lie in the file', () => {
  const context = { files: memoryFiles({}) };
  const remembering = new YamlReader({ assets, catalog });
  const change = fc.tuple(fc.nat(600), fc.nat(9), fc.constantFrom(...PIECES));
  fc.assert(
    fc.property(fc.constantFrom(...FILES), fc.array(change, { maxLength: 3 }), ([path, sample], changes) => {
      let text: string = sample;
      remembering.read({ path, text }, context);
      for (const [position, cut, piece] of changes) {
        const at = position % text.length;
        text = text.slice(0, at) + piece + text.slice(at + cut);
        const reading = remembering.read({ path, text }, context);
        expect(reading).toEqual(new YamlReader({ assets, catalog }).read({ path, text }, context));
        const cursor = editor.cursorAt({ path, text }, at + piece.length);
        for (const { start, end } of [...reading.problems.map(({ span }) => span), ...(cursor ? [cursor.replace] : [])])
          expect(0 <= start && start <= end && end <= text.length, JSON.stringify(text)).toBe(true);
      }
    }),
    RUNS,
  );
});
