import { itemsOf, iterate } from './collections';
import { type Datum, type Item, nothing, type Site, unknownFrom } from './data';
import { evaluate } from './expressions';
import { attempt, branch, jump, type Path, repeat, withExit } from './flow';
import type { EachLoop, Expression, Statement, WhileLoop } from './ir';
import { truthOf } from './logic';
import { bindPattern } from './patterns';
import type { Scope } from './scope';

const MAX_TURNS = 5000;

/** What a path that reaches its end gives, where only that fact matters. */
const DONE = nothing({ file: '', start: 0, end: 0 });

/** Runs statements, and tells whether any path reaches their end. */
export function execute(statements: readonly Statement[], scope: Scope): boolean {
  return statements.every((statement) => step(statement, scope) !== undefined);
}

function pathOf(statements: readonly Statement[], scope: Scope): Path {
  return () => (execute(statements, scope) ? DONE : undefined);
}

function step(statement: Statement, scope: Scope): Datum | undefined {
  const { machine, frame } = scope;
  const here = { machine, span: machine.position ?? DONE.origin };
  machine.spend(1);
  switch (statement.kind) {
    case 'block': {
      const { body, label, breaks } = statement;
      const names = [...(breaks ? ['break'] : []), ...(label === undefined ? [] : [`break ${label}`])];
      const path = pathOf(body, scope.child());
      return names.length > 0 ? withExit(here, frame.exits, names, path) : path();
    }
    case 'if':
      return decide(statement, scope);
    case 'each':
    case 'while':
      return withExit(here, frame.exits, jumpNames('break', statement), () =>
        statement.kind === 'each' ? runEach(statement, scope) : runWhile(statement, scope),
      );
    case 'break':
    case 'continue':
      jump(here, frame.exits, statement.label ? `${statement.kind} ${statement.label}` : statement.kind, DONE);
      return undefined;
    case 'return':
      if (!endsProgram(statement, scope)) jump(here, frame.exits, 'return', evaluate(statement.value, scope));
      return undefined;
    case 'throw':
      machine.doubts++;
      return undefined;
    case 'try': {
      const body = handledPath(statement, scope);
      const handlers = statement.handlers.map((handler) => pathOf(handler, scope));
      const ended = handlers.length > 0 ? attempt({ machine, span: statement.span }, body, handlers) : body();
      const { leaving } = machine;
      machine.leaving = undefined;
      if (!execute(statement.finalizer, scope)) return undefined;
      machine.leaving = leaving;
      return ended;
    }
    default:
      return evaluate(statement, scope);
  }
}

/** A `try` around one read of a key that is missing is a way to give a default. */
function handledPath({ body, handlers }: Statement & { kind: 'try' }, scope: Scope): Path {
  const { machine } = scope;
  const statements = body.flatMap((one) => (one.kind === 'block' ? one.body : one));
  const [only] = statements.length === 1 && handlers.length > 0 ? statements : [];
  const givesUp = handlers.some((handler) => endsProgram(handler.at(-1), scope));
  if ((only?.kind !== 'assign' && only?.kind !== 'return') || givesUp) return pathOf(body, scope);
  return () => {
    const { span } = only.value;
    const before = machine.failure;
    const value = evaluate(only.value, scope);
    if (machine.failure !== before && machine.failure?.span === span) return undefined;
    return step({ ...only, value: { kind: 'constant', value, span } }, body.includes(only) ? scope : scope.child());
  };
}

function decide({ test, then, otherwise }: Statement & { kind: 'if' }, scope: Scope): Datum | undefined {
  const at = { machine: scope.machine, span: test.span };
  const answer = truthOf(evaluate(test, scope), at);
  if (answer === undefined) return branch(at, [pathOf(then, scope), pathOf(otherwise, scope)]);
  if (!answer || otherwise.length > 0 || !endsProgram(then.at(-1), scope))
    return pathOf(answer ? then : otherwise, scope)();
  // The program refuses these values, as `require` refuses a missing key. It deploys only with others.
  for (const place of placesIn(test)) {
    const value = evaluate(place, scope);
    if (['scalar', 'nothing', 'list'].includes(value.kind))
      bindPattern(place, { value: unknownFrom(at), span: place.span }, scope);
  }
  return DONE;
}

function endsProgram(statement: Statement | undefined, scope: Scope): boolean {
  if (statement?.kind === 'block') return endsProgram(statement.body.at(-1), scope);
  if (statement?.kind === 'return') return statement.failing === true && scope.frame.mustSucceed;
  return statement?.kind === 'throw' && !scope.machine.writes;
}

/** The variables and fields that a test looks at. */
function placesIn(test: Expression): Expression[] {
  switch (test.kind) {
    case 'name':
      return [test];
    case 'member':
    case 'index':
      return placesIn(test.target).includes(test.target) ? [...placesIn(test.target), test] : [];
    case 'not':
      return placesIn(test.operand);
    case 'binary':
    case 'and':
    case 'or':
    case 'coalesce':
      return [...placesIn(test.left), ...placesIn(test.right)];
    case 'call':
      return test.elements.flatMap(({ value }) => placesIn(value));
    default:
      return [];
  }
}

function jumpNames(jumpKind: string, { label }: EachLoop | WhileLoop): string[] {
  return label === undefined ? [jumpKind] : [jumpKind, `${jumpKind} ${label}`];
}

function runTurn(loop: EachLoop | WhileLoop, scope: Scope, at: Site): Datum | undefined {
  return withExit(at, scope.frame.exits, jumpNames('continue', loop), pathOf(loop.body, scope));
}

function runEach(loop: EachLoop, scope: Scope): Datum | undefined {
  const at = { machine: scope.machine, span: loop.source.span };
  const source = evaluate(loop.source, scope);
  const visit = (item: Item): Datum | undefined => {
    const inner = scope.child();
    bindPattern(loop.target, item, inner, loop.declares);
    return runTurn(loop, inner, at);
  };
  return iterate(source.kind === 'list' ? source : itemsOf(source, at), at, visit) ? DONE : undefined;
}

function runWhile(loop: WhileLoop, outer: Scope): Datum | undefined {
  const { machine } = outer;
  const at = { machine, span: loop.test.span };
  let scope = outer;
  const { guesses, doubts } = machine;
  for (let turns = 0; ; turns++) {
    const answer = truthOf(evaluate(loop.test, scope), at);
    if (answer === false) return DONE;
    if (turns === MAX_TURNS) machine.reachLimit();
    // Once a turn may have left a loop that has no test of its own, counting on would never end.
    const mayHaveLeft = machine.guesses > guesses || (machine.writes !== undefined && machine.doubts > doubts);
    const isUnbounded = loop.test.kind === 'constant' && mayHaveLeft;
    if (answer === undefined || isUnbounded || turns === MAX_TURNS) break;
    if (!runTurn(loop, scope.child(), at)) return undefined;
    scope = copyVariables(loop.perTurn ?? [], scope, outer);
    execute(loop.update, scope);
  }
  repeat(at, () => {
    const ended = runTurn(loop, scope.child(), at);
    return ended && execute(loop.update, scope) ? evaluate(loop.test, scope) : undefined;
  });
  return DONE;
}

function copyVariables(names: readonly string[], from: Scope, outer: Scope): Scope {
  const scope = outer.child();
  for (const name of names) scope.declare(name, from.find(name)?.state ?? DONE);
  return scope;
}
