import fc from 'fast-check';
import { Catalog } from '../../../server/src/catalog/catalog';
import { childShape, type Shape } from '../../../server/src/catalog/shape';
import { type CheckedType, findType } from '../../../server/src/catalog/types';
import { isJsonList, isJsonObject, type Json, type JsonObject } from '../../../server/src/model/value';
import { RULES } from '../../../server/src/rules';
import { documentOf } from '../../../server/src/rules/example';
import { assets } from '../memory';

const catalog = new Catalog(assets);

/** The documents of each rule example that is given as data. */
const EXAMPLES = RULES.flatMap(({ bad, good }) => [bad, good])
  .filter((example) => typeof example === 'object')
  .map((example) => [example].flat() as JsonObject[]);

/** The scalars that examples give to each field name. They are the ones that rules react to. */
const VOCABULARY = new Map<string, Set<Json>>();

function learn(key: string, json: Json) {
  const words = VOCABULARY.get(key) ?? new Set();
  VOCABULARY.set(key, words);
  if (isJsonList(json)) json.forEach((item) => learn(key, item));
  else if (isJsonObject(json)) Object.entries(json).forEach(([name, child]) => learn(name, child));
  else if (json !== null && !String(json).includes('${')) words.add(json);
}
EXAMPLES.flat().forEach((document) => learn('', document));

const PLAIN: Record<string, Json[]> = {
  string: ['a', '', 'Web_1', '10', 'a=b:NoSchedule', 'it\'s "é" \\'],
  integer: [1, 0, 2, 3, 10, 100, 1001, -1],
  number: [1, 0, 0.5, 64],
  boolean: [true, false],
};
const MISFITS = fc.constantFrom<Json>('x', '3', 'true', 7, 1.5, true, [], ['x'], [{}], {}, { x: 1 });

function scalarsOf(shape: Shape, key: string): fc.Arbitrary<Json> {
  const plain = PLAIN[shape.type ?? 'string']!;
  const limits = [shape.minimum, shape.maximum].flatMap((limit) => (limit ? [limit, limit - 1, limit + 1] : []));
  const sources = [
    [...(VOCABULARY.get(key) ?? [])],
    [...(shape.enum ?? []), ...(shape.examples ?? []), ...(shape.unset ?? []), ...limits],
    shape.machine ? catalog.machines(shape.machine).all.map(({ name }) => name) : [],
  ]
    .map((values) => values.filter((value) => typeof value === typeof plain[0]))
    .map((values) => values.filter((value) => shape.type !== 'integer' || Number.isInteger(value)))
    .filter((values) => values.length > 0);
  return fc.oneof(...[...sources, ...sources, plain].map((values) => fc.constantFrom(...values)));
}

function valuesOf(shape: Shape, key: string, mistyped: boolean): fc.Arbitrary<Json> {
  const fitting = (): fc.Arbitrary<Json> => {
    if (shape.items) return fc.array(valuesOf(shape.items, key, mistyped), { maxLength: shape.block ? 1 : 2 });
    if (shape.properties) return fieldsOf(shape, mistyped, shape.required);
    if (shape.type !== 'object') return scalarsOf(shape, key);
    const names = fc.constantFrom('a', 'team', '.', 'cluster.local', 'kubernetes.io/role', 'no good');
    const values = valuesOf(
      typeof shape.additionalProperties === 'object' ? shape.additionalProperties : {},
      '',
      mistyped,
    );
    return fc.dictionary(names, values, { maxKeys: 2, noNullPrototype: true });
  };
  const snippets = Object.values(shape.snippets ?? {}).map((snippet) => fc.constant(snippet));
  const usual = fc.oneof(fitting(), ...snippets.slice(0, 1));
  return mistyped ? fc.oneof({ weight: 20, arbitrary: usual }, { weight: 1, arbitrary: MISFITS }) : usual;
}

function fieldsOf({ properties = {} }: Shape, mistyped: boolean, required: readonly string[] = []) {
  const fields = Object.entries(properties).map(([key, shape]) => ({
    key,
    weight: VOCABULARY.has(key) ? 8 : 1,
    arbitrary: valuesOf(shape, key, mistyped).map((value) => [key, value] as const),
  }));
  const always = fc.tuple(...fields.filter(({ key }) => required.includes(key)).map(({ arbitrary }) => arbitrary));
  const others = fields.length > 0 ? fc.array(fc.oneof(...fields), { maxLength: 5 }) : fc.constant([]);
  return fc.tuple(always, others).map((lists): JsonObject => Object.fromEntries(lists.flat()));
}

function merged(base: Json | undefined, over: Json): Json {
  if (isJsonList(base) && isJsonList(over) && isJsonObject(over[0]))
    return over.map((one, at) => merged(base[at], one));
  if (!isJsonObject(base) || !isJsonObject(over)) return over;
  return { ...base, ...Object.fromEntries(Object.entries(over).map(([key, one]) => [key, merged(base[key], one)])) };
}

const typeOf = ({ type, apiVersion, kind }: JsonObject) => findType(String(type ?? `${apiVersion}/${kind}`));

/** The documents of a pool file: a rule's example or the type's template, crossed with another and with the schema. */
export function poolsOf(type: CheckedType, { mistyped }: { mistyped: boolean }): fc.Arbitrary<JsonObject[]> {
  const isOurs = (document: JsonObject) => typeOf(document) === type;
  const bases = [[documentOf(type.token, type.template ?? {})], ...EXAMPLES.filter((example) => example.some(isOurs))];
  const alone = bases.filter((documents) => documents.length === 1).flat();
  return fc
    .tuple(fc.constantFrom(...bases), fc.constantFrom({}, ...alone), fieldsOf(catalog.schema(type).args, mistyped))
    .map(([documents, other, args]) => {
      const { properties, spec } = documentOf(type.token, args);
      const changed = documents.findLast(isOurs);
      const change = (document: JsonObject) =>
        merged(merged(other, document), spec ? { spec } : { properties: properties! });
      return documents.map((document) => (document === changed ? (change(document) as JsonObject) : document));
    });
}

function majorHas(major: number, shape: Shape | undefined, json: Json | undefined): boolean {
  if (shape?.majors && !shape.majors.includes(major)) return false;
  if (isJsonList(json)) return json.every((item) => majorHas(major, shape?.items, item));
  return (
    !isJsonObject(json) || Object.entries(json).every(([key, one]) => majorHas(major, childShape(shape, key), one))
  );
}

/** A Go import names one provider major, so fields from several have no equivalent there. */
export function fitsOneMajor(type: CheckedType, documents: readonly JsonObject[]) {
  const { versions, args } = catalog.schema(type);
  const own = documents.filter((document) => typeOf(document) === type);
  return Object.keys(versions).some((major) =>
    own.every(({ properties }) => majorHas(Number(major), args, properties)),
  );
}
