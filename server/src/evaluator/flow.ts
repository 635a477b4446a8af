import { type Datum, nothing, type Site, unknownFrom } from './data';
import type { Cell, Changes, Mark, State } from './heap';
import { mergeAll, mergeStates, widen } from './merge';

const MAX_WIDENINGS = 12;

/** Runs one path through some code. Undefined means that it jumped or threw, and did not reach the end. */
export type Path = () => Datum | undefined;

interface Outcome {
  readonly changes: Changes;
  readonly value: Datum;
}

/** The end of a function, loop, turn or block, where the paths that jump to it meet again. */
export interface Exit {
  /** The jumps that come here: `return`, `break`, `continue outer`. */
  readonly names: readonly string[];
  readonly forks: number;
  readonly outcomes: Outcome[];
  /** The last point that all the outcomes have in common. */
  mark?: Mark;
}

/** Runs each path from the same state, and goes on with what holds after any of them. */
export function branch(at: Site, paths: readonly Path[]): Datum | undefined {
  return fork(at, (mark) => {
    const outcomes = paths.flatMap((path) => explore(at, mark, () => guess(at, path)) ?? []);
    return join(at, mark, outcomes);
  });
}

/** Runs code that may or may not run, and gives its value if it does. */
export function perhaps(at: Site, path: Path): Datum | undefined {
  let value: Datum | undefined;
  branch(at, [() => (value = path()), () => value ?? nothing(at.span)]);
  return value;
}

/** Runs code that will certainly run, but perhaps only after the code that follows. */
export function later(at: Site, path: Path): Datum | undefined {
  return fork(at, (mark) => {
    const outcome = explore(at, mark, path);
    const value = outcome && join(at, mark, [outcome, { ...outcome, changes: new Map() }]);
    for (const [cell, state] of outcome?.changes ?? []) {
      if (state.kind === 'items' || state.kind === 'slots') at.machine.eventualStates.set(cell.state, state);
    }
    return value;
  });
}

/** Applies an operation to each thing that a datum may be. Where it is nothing, the program would have thrown. */
export function forEachOption(datum: Datum, at: Site, operate: (option: Datum) => Datum): Datum {
  if (datum.kind !== 'either') return operate(datum);
  const options = datum.options.filter(({ kind }) => kind !== 'nothing');
  if (options.length < datum.options.length) at.machine.doubts++;
  const paths = options.map((option) => () => operate(option));
  return (paths.length === 1 ? paths[0]?.() : branch(at, paths)) ?? unknownFrom(at);
}

/** Runs code for the resources that it declares, and undoes all else. */
export function suppose(at: Site, path: Path): void {
  fork(at, (mark) => {
    guess(at, path);
    // The objects that it made stay as its resources saw them.
    at.machine.heap.keep(mark);
    at.machine.heap.undo(mark);
  });
}

/** Runs code that may run any number of times, until nothing that it writes is taken to be known. */
export function repeat(at: Site, turn: Path): void {
  const { machine } = at;
  const declared = machine.declarations.length;
  let isSettled = false;
  for (let pass = 0; !isSettled && pass < MAX_WIDENINGS; pass++) {
    // Earlier passes saw values that hold only in the first turns.
    machine.declarations.length = declared;
    isSettled = fork(at, (mark) => {
      const changes = [...(explore(at, mark, () => guess(at, turn))?.changes ?? [])];
      const widened = changes
        .map(([cell, state]) => [cell, cell.id < mark.firstNewId ? widen(cell.state, state, at) : state] as const)
        .filter(([cell, state]) => state !== cell.state);
      for (const [cell, state] of widened) machine.write(cell, state);
      return widened.every(([cell]) => cell.id >= mark.firstNewId);
    });
  }
  if (machine.declarations.length > declared) machine.incomplete = true;
}

/** If anything in the body may throw, a handler may start from any state that the body went through. */
export function attempt(at: Site, body: Path, handlers: readonly Path[]): Datum | undefined {
  const { machine } = at;
  const { doubts, doubtsBeforeTry, writes: outer } = machine;
  machine.doubtsBeforeTry ??= doubts;
  const writes = (machine.writes = outer ?? []);
  const start = writes.length;
  return fork(at, (mark) => {
    const completed = explore(at, mark, body);
    [machine.writes, machine.doubtsBeforeTry] = [outer, doubtsBeforeTry];
    const written = writes.slice(start).filter(([cell]) => cell.id < mark.firstNewId);
    const handle = (handler: Path): Datum | undefined => {
      for (const [cell, state] of written) machine.write(cell, mergeStates(cell.state, state, at));
      return guess(at, handler);
    };
    const handled = machine.doubts > doubts ? handlers.map((one) => explore(at, mark, () => handle(one))) : [];
    return join(
      at,
      mark,
      [completed, ...handled].filter((outcome) => outcome !== undefined),
    );
  });
}

/** Runs code that jumps with these names may leave. `exits` is the frame's stack of them. */
export function withExit(at: Site, exits: Exit[], names: readonly string[], path: Path): Datum | undefined {
  const { machine } = at;
  const exit: Exit = { names, forks: machine.forks.length, outcomes: [] };
  exits.push(exit);
  let value = path();
  exits.pop();
  const { leaving } = machine;
  if (leaving?.exit === exit) [value, machine.leaving] = [leaving.value, undefined];
  if (!exit.mark) return value;
  const last = explore(at, exit.mark, () => value);
  machine.guesses--;
  const joined = join(at, exit.mark, last ? [...exit.outcomes, last] : exit.outcomes);
  machine.heap.release();
  return joined;
}

/** Ends the running path at an exit. */
export function jump(at: Site, exits: readonly Exit[], name: string, value: Datum): void {
  const { machine } = at;
  const index = exits.findLastIndex(({ names }) => names.includes(name));
  const exit = exits[index];
  if (!exit) return;
  const marks = [machine.forks[exit.forks], ...exits.slice(index + 1).map(({ mark }) => mark)];
  const [earliest] = marks.filter((mark) => mark !== undefined).sort((a, b) => a.position - b.position);
  if (earliest) record(at, exit, value, earliest);
  else machine.leaving = { exit, value };
}

function record({ machine }: Site, exit: Exit, value: Datum, mark: Mark): void {
  if (!exit.mark) {
    exit.mark = mark;
    machine.heap.hold();
    machine.guesses++;
  }
  const changes = machine.heap.changesSince(exit.mark);
  machine.spend(changes.size >> 1);
  exit.outcomes.push({ changes, value });
}

function fork<T>({ machine }: Site, run: (mark: Mark) => T): T {
  const mark = machine.heap.mark();
  machine.heap.hold();
  machine.forks.push(mark);
  const result = run(mark);
  machine.forks.pop();
  machine.heap.release();
  return result;
}

function guess({ machine }: Site, path: Path): Datum | undefined {
  machine.guesses++;
  const value = path();
  machine.guesses--;
  return value;
}

function explore({ machine }: Site, mark: Mark, path: Path): Outcome | undefined {
  const value = path();
  const outcome = value && { value, changes: machine.heap.changesSince(mark) };
  machine.spend(1 + ((outcome?.changes.size ?? 0) >> 1));
  machine.heap.undo(mark);
  return outcome;
}

function join(at: Site, mark: Mark, outcomes: readonly Outcome[]): Datum | undefined {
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
    at.machine.write(
      cell,
      all.reduce((merged, state) => mergeStates(merged, state, at)),
    );
  }
  return mergeAll(
    outcomes.map(({ value }) => value),
    at,
  );
}
