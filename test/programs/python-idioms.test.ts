import { expect, test } from 'vitest';
import { fixed } from '../support';
import { evaluated } from './support';
import { python, valueOf } from './python-support';

test.each<[string, unknown]>([
  [
    'class A:\n  @property\n  def n(s): return s._n\n  @n.setter\n  def n(s, v): s._n = v * 2\na = A()\na.n = 2\nx = a.n',
    4,
  ],
  [
    '@pulumi.input_type\nclass A:\n  def __init__(s, n): pulumi.set(s, "n", n)\n  @property\n  @pulumi.getter(name="n")\n  def n(s): return pulumi.get(s, "n")\nx = A(2).n',
    2,
  ],
  [
    'import re\nx = [re.sub(r"[^a-z0-9]+", "-", "a_b"), re.match(r"c-(\\d+)", "c-8").group(1), re.fullmatch("a", "ab") is None]',
    ['a-b', '8', true],
  ],
  ['import base64\nx = base64.b64encode("hi".encode("utf-8")).decode()', 'aGk='],
  ['import json\nx = json.dumps({"a": [1, None]})', '{"a": [1, null]}'],
  ['import logging\nx = {"a": 1}\nlogging.getLogger("a").info("%s", x)', { a: 1 }],
  ['import itertools\nx = list(itertools.chain.from_iterable([[1], [2]]))', [1, 2]],
  ['x = chr(ord("a") + 1)', 'b'],
  ['def g():\n  for i in range(2):\n    yield i\n  yield from [5]\nx = list(g())', [0, 1, 5]],
  ['def g(d):\n  for i in range(2):\n    d["n"] = i\n    yield d\nx = [d["n"] for d in g({})]', ['...']],
  [
    'from collections import defaultdict\nd = defaultdict(list)\nd["a"].append(1)\nd["a"].append(2)\nx = [dict(d), d.get("b", 3)]',
    [{ a: [1, 2] }, 3],
  ],
  [
    'from dataclasses import dataclass, fields\n@dataclass\nclass P:\n  a: int = 1\nx = [f.name for f in fields(P)]',
    ['a'],
  ],
  ['import functools\nx = functools.reduce(lambda a, b: {**a, **b}, [{"a": 1}, {"b": 2}], {})', { a: 1, b: 2 }],
  ['import operator\nx = sorted([{"n": 2}, {"n": 1}], key=operator.itemgetter("n"))[0]', { n: 1 }],
  ['try:\n  x = {"a": 1}["b"]\nexcept KeyError:\n  x = 2', 2],
  ['try:\n  x = pulumi.Config().require_int("n")\nexcept pulumi.ConfigMissingError:\n  x = 2', 2],
  ['l = [1, 2, 3]\nx = 0\nfor n in l:\n  l.remove(n)\n  x += n', '?'],
])('%s', async (body, expected) => {
  expect(await valueOf(body)).toEqual(expected);
});

test('an SDK that was generated for one API version', async () => {
  const text = `from pulumi_azure_native_containerservice_v20240101 import containerservice\ncontainerservice.AgentPool("a")\n`;
  const { resources } = await evaluated({ '__main__.py': text });
  expect(resources[0]!.type).toBe('azure-native:containerservice/v20240101:AgentPool');
});

test('a camelCase keyword is refused, though a camelCase key is not', async () => {
  const program = (keyword: string) =>
    python(
      `Pool("a", cluster_id="c", size="c-2", ${keyword}=3)\nPool("b", **{"clusterId": "c", "size": "c-2", "nodeCount": 1})`,
    );
  expect(await fixed({ '__main__.py': program('nodeCount') })).toEqual({ '__main__.py': program('node_count') });
});
