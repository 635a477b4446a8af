import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Value } from '../../server/src/model/value';
import { runs } from '../support/runs';
import { evaluated, typescript } from '../support/evaluation';

const place = fc.constantFrom('a', 'b', 'o.x', 'o.y', 'p.x', 'p.y', 'q.x');
const atom = fc.oneof(place, fc.constantFrom('0', '1', '2', 'undefined', 'l.length', 'l[0]'));
const condition = fc.oneof(
  fc.constant('outside()'),
  fc
    .tuple(atom, fc.constantFrom('===', '<', '&&', '||'), fc.oneof(atom, fc.constant('outside()')))
    .map((parts) => parts.join(' ')),
);
const value = fc.oneof(
  atom,
  fc.tuple(atom, fc.constantFrom('+ 1', '?? 3', '|| 4')).map((parts) => parts.join(' ')),
  fc.tuple(condition, atom, atom).map(([when, then, otherwise]) => `${when} ? ${then} : ${otherwise}`),
);
const simple = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(place, value).map(([target, given]) => `${target} = ${given};`) },
  fc.constantFrom('q = o;', 'q = p;', 'q = { ...q, y: 1 };', 'delete o.x;', 'l.push(1);', 'l = [...l, 2];', 'l.pop();'),
  fc.constantFrom('l = l.filter(() => outside());', 'o = { x: 5, ...(outside() && p) };', 'Object.assign(p, q);'),
);

/** Statements, among which the jumps that are legal in this place. */
function block(depth: number, jumps: readonly string[]): fc.Arbitrary<string> {
  const jump = fc.tuple(condition, fc.constantFrom(...jumps)).map(([when, to]) => `if (${when}) ${to};`);
  const nested = () => {
    const [same, loop] = [block(depth - 1, jumps), block(depth - 1, [...jumps, 'break', 'continue'])];
    return fc.oneof(
      fc
        .tuple(condition, same, same)
        .map(([when, then, otherwise]) => `if (${when}) { ${then} } else { ${otherwise} }`),
      fc
        .tuple(
          fc.constantFrom('for (const i of [1, 2])', 'while (outside())', 'for (const i of [...l].slice(0, 3))'),
          loop,
        )
        .map(([head, body]) => `${head} { ${body} }`),
      fc.tuple(same, same).map(([body, handler]) => `try { ${body} if (outside()) throw 1; } catch { ${handler} }`),
      fc
        .tuple(atom, same, same)
        .map(([on, one, other]) => `switch (${on}) { case 1: ${one} case 2: break; default: ${other} }`),
      block(depth - 1, ['return']).map((body) => `(() => { ${body} })();`),
    );
  };
  const statement = depth === 0 ? fc.oneof(simple, simple, jump) : fc.oneof(simple, jump, nested(), nested());
  return fc.array(statement, { minLength: 1, maxLength: 3 }).map((statements) => statements.join(' '));
}

/** Whether what the program really passed is among the things that the value allows. */
function allows(known: Value | undefined, real: unknown): boolean {
  if (!known) return real === undefined;
  if (known.kind === 'unknown') return true;
  if (known.kind === 'scalar') return known.value === real;
  if (known.kind === 'list') {
    const items = real as unknown[];
    if (known.open) return known.items.every((item) => items.some((one) => allows(item, one)));
    return items.length === known.items.length && known.items.every((item, index) => allows(item, items[index]));
  }
  const fields = real as Record<string, unknown>;
  return [...known.entries.keys(), ...Object.keys(fields)].every((key) => {
    const entry = known.entries.get(key);
    if (fields[key] === undefined) return !entry || entry.maybe;
    return entry ? allows(entry.value, fields[key]) : known.open;
  });
}

it('whatever the unknown tests answer, the program passes what we say it does', { timeout: 120_000 }, async () => {
  const answers = fc.array(fc.array(fc.boolean(), { minLength: 12, maxLength: 12 }), { minLength: 24, maxLength: 24 });
  await fc.assert(
    fc.asyncProperty(block(2, ['return']), answers, async (body, scripts) => {
      const program = `let a = 0, b = 1, o = { x: 1 }, p = { x: 1, y: 2 }, q = o, l = [1];
        (() => { ${body} })();
        new Pool('a', { a, b, o, p, q, l });`;
      const { resources } = await evaluated({ 'index.ts': typescript(program) });
      for (const script of scripts) {
        const remaining = [...script];
        function Pool(_: string, real: unknown) {
          expect(allows(resources[0]!.args, real), JSON.stringify(real)).toBe(true);
        }
        new Function('Pool', 'outside', program)(Pool, () => remaining.pop() ?? false);
      }
    }),
    runs(300),
  );
});
