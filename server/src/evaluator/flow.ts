import type { Gap } from '../model/value';
import { nothing, type RuntimeValue, type Site, unknownFrom } from './data';
import type { Cell, Changes, Mark, State } from './heap';
import { mergeAll, mergeStates, widen } from './merge';

const MAX_WIDENINGS = 12;

/** Runs one path through some code. Undefined means that it jumped or threw, and did not reach the end. */
export type Branch = () => RuntimeValue | undefined;

interface BranchResult {
  readonly changes: Changes;
  readonly value: RuntimeValue;
}

/** The end of a function, loop, turn or block, where the paths that jump to it meet again. */
export interface Exit {
  /** The jumps that come here: `return`, `break`, `continue outer`. */
  readonly names: readonly string[];
  readonly forks: number;
  readonly outcomes: BranchResult[];
  /** The last point that all the outcomes have in common. */
  mark?: Mark;
}

/** Runs each path from the same state, and goes on with what holds after any of them. */
export function runBranches(at: Site, branches: readonly Branch[]): RuntimeValue | undefined {
  return fork(at, (mark) => {
    const outcomes = branches.flatMap((branch) => explore(at, mark, () => runUncertain(at, branch)) ?? []);
    return join(at, mark, outcomes);
  });
}

/** Runs code that may or may not run, and gives its value if it does. */
export function perhaps(at: Site, branch: Branch): RuntimeValue | undefined {
  let value: RuntimeValue | undefined;
  runBranches(at, [() => (value = branch()), () => value ?? nothing(at.span)]);
  return value;
}

/** Runs code that will certainly run, but perhaps only after the code that follows. */
export function later(at: Site, branch: Branch): RuntimeValue | undefined {
  return fork(at, (mark) => {
    const outcome = explore(at, mark, branch);
    const value = outcome && join(at, mark, [outcome, { ...outcome, changes: new Map() }]);
    for (const [cell, state] of outcome?.changes ?? []) {
      if (state.kind === 'items' || state.kind === 'entries') at.interpreter.eventualStates.set(cell.state, state);
    }
    return value;
  });
}

/** Applies an operation to each thing that a value may be. Where it is nothing, the program would have thrown. */
export function forEachOption(
  value: RuntimeValue,
  at: Site,
  operate: (option: RuntimeValue) => RuntimeValue,
): RuntimeValue {
  if (value.kind !== 'either') return operate(value);
  const options = value.options.filter(({ kind }) => kind !== 'nothing');
  if (options.length < value.options.length) at.interpreter.possibleThrows++;
  const branches = options.map((option) => () => operate(option));
  return (branches.length === 1 ? branches[0]?.() : runBranches(at, branches)) ?? unknownFrom(at);
}

/** Runs code for the resources that it declares, and undoes all else. */
export function suppose(at: Site, branch: Branch): void {
  fork(at, (mark) => {
    runUncertain(at, branch);
    // The objects that it made stay as its resources saw them.
    at.interpreter.heap.keep(mark);
    at.interpreter.heap.undo(mark);
  });
}

/** Runs code that may run any number of times, until nothing that it writes is taken to be known. */
export function repeat(at: Site, turn: Branch, why: Gap): void {
  const { interpreter } = at;
  const declared = interpreter.declarations.length;
  let isSettled = false;
  for (let pass = 0; !isSettled && pass < MAX_WIDENINGS; pass++) {
    // Earlier passes saw values that hold only in the first turns.
    interpreter.declarations.length = declared;
    isSettled = fork(at, (mark) => {
      const changes = [...(explore(at, mark, () => runUncertain(at, turn))?.changes ?? [])];
      const widened = changes
        .map(([cell, state]) => [cell, cell.id < mark.firstNewId ? widen(cell.state, state, at, why) : state] as const)
        .filter(([cell, state]) => state !== cell.state);
      for (const [cell, state] of widened) interpreter.write(cell, state);
      return widened.every(([cell]) => cell.id >= mark.firstNewId);
    });
  }
  if (interpreter.declarations.length > declared) interpreter.leaveGap(why);
}

/** If anything in the body may throw, a handler may start from any state that the body went through. */
export function attempt(at: Site, body: Branch, handlers: readonly Branch[]): RuntimeValue | undefined {
  const { interpreter } = at;
  const { possibleThrows, possibleThrowsBeforeTry, writes: outer } = interpreter;
  interpreter.possibleThrowsBeforeTry ??= possibleThrows;
  const writes = (interpreter.writes = outer ?? []);
  const start = writes.length;
  return fork(at, (mark) => {
    const completed = explore(at, mark, body);
    [interpreter.writes, interpreter.possibleThrowsBeforeTry] = [outer, possibleThrowsBeforeTry];
    const written = writes.slice(start).filter(([cell]) => cell.id < mark.firstNewId);
    const handle = (handler: Branch): RuntimeValue | undefined => {
      for (const [cell, state] of written) interpreter.write(cell, mergeStates(cell.state, state, at));
      return runUncertain(at, handler);
    };
    const handled =
      interpreter.possibleThrows > possibleThrows ? handlers.map((one) => explore(at, mark, () => handle(one))) : [];
    return join(
      at,
      mark,
      [completed, ...handled].filter((outcome) => outcome !== undefined),
    );
  });
}

/** Runs code that jumps with these names may leave. `exits` is the frame's stack of them. */
export function withExit(at: Site, exits: Exit[], names: readonly string[], branch: Branch): RuntimeValue | undefined {
  const { interpreter } = at;
  const exit: Exit = { names, forks: interpreter.forks.length, outcomes: [] };
  exits.push(exit);
  let value = branch();
  exits.pop();
  const { leaving } = interpreter;
  if (leaving?.exit === exit) [value, interpreter.leaving] = [leaving.value, undefined];
  if (!exit.mark) return value;
  const last = explore(at, exit.mark, () => value);
  interpreter.uncertainBranches--;
  const joined = join(at, exit.mark, last ? [...exit.outcomes, last] : exit.outcomes);
  interpreter.heap.release();
  return joined;
}

/** Ends the running path at an exit. */
export function jump(at: Site, exits: readonly Exit[], name: string, value: RuntimeValue): void {
  const { interpreter } = at;
  const index = exits.findLastIndex(({ names }) => names.includes(name));
  const exit = exits[index];
  if (!exit) return;
  const marks = [interpreter.forks[exit.forks], ...exits.slice(index + 1).map(({ mark }) => mark)];
  const [earliest] = marks.filter((mark) => mark !== undefined).sort((a, b) => a.position - b.position);
  if (earliest) record(at, exit, value, earliest);
  else interpreter.leaving = { exit, value };
}

function record({ interpreter }: Site, exit: Exit, value: RuntimeValue, mark: Mark): void {
  if (!exit.mark) {
    exit.mark = mark;
    interpreter.heap.hold();
    interpreter.uncertainBranches++;
  }
  const changes = interpreter.heap.changesSince(exit.mark);
  interpreter.spend(changes.size >> 1);
  exit.outcomes.push({ changes, value });
}

function fork<T>({ interpreter }: Site, run: (mark: Mark) => T): T {
  const mark = interpreter.heap.mark();
  interpreter.heap.hold();
  interpreter.forks.push(mark);
  const result = run(mark);
  interpreter.forks.pop();
  interpreter.heap.release();
  return result;
}

function runUncertain({ interpreter }: Site, branch: Branch): RuntimeValue | undefined {
  interpreter.uncertainBranches++;
  const value = branch();
  interpreter.uncertainBranches--;
  return value;
}

function explore({ interpreter }: Site, mark: Mark, branch: Branch): BranchResult | undefined {
  const value = branch();
  const outcome = value && { value, changes: interpreter.heap.changesSince(mark) };
  interpreter.spend(1 + ((outcome?.changes.size ?? 0) >> 1));
  interpreter.heap.undo(mark);
  return outcome;
}

function join(at: Site, mark: Mark, outcomes: readonly BranchResult[]): RuntimeValue | undefined {
  if (outcomes.length === 0) return undefined;
  const states = new Map<Cell, State[]>();
  for (const { changes } of outcomes) {
    for (const [cell, state] of changes) {
      const known = states.get(cell);
      if (known) known.push(state);
      else states.set(cell, [state]);
    }
  }
  for (const [cell, written] of states) {
    // A cell that some paths made does not exist on the others.
    const isUntouchedSomewhere = cell.id < mark.firstNewId && written.length < outcomes.length;
    const all = isUntouchedSomewhere ? [cell.state, ...written] : written;
    at.interpreter.write(
      cell,
      all.reduce((merged, state) => mergeStates(merged, state, at)),
    );
  }
  return mergeAll(
    outcomes.map(({ value }) => value),
    at,
  );
}
