import type { Class, Datum } from './data';
import type { Exit } from './flow';
import type { Cell } from './heap';
import type { Reach } from './ir';
import type { Machine } from './machine';

/** One call of a function, or the run of a module. */
export interface Frame {
  /** Where `return`, `break` and `continue` may go, innermost last. */
  readonly exits: Exit[];
  /** An error that this frame returns ends the program. */
  readonly mustSucceed: boolean;
  readonly self?: Datum;
  readonly home?: Class;
}

export class Scope {
  readonly variables = new Map<string, Cell<Datum>>();
  readonly frame: Frame;
  /** The scope of the function or module that this one is in. */
  readonly owner: Scope;

  /** With a frame or without a parent, it is the scope of a function or module. */
  constructor(
    readonly machine: Machine,
    readonly parent?: Scope,
    frame?: Frame,
  ) {
    this.frame = frame ?? parent?.frame ?? { exits: [], mustSucceed: true };
    this.owner = frame || !parent ? this : parent.owner;
  }

  child(): Scope {
    return new Scope(this.machine, this);
  }

  find(name: string): Cell<Datum> | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  /** Declaring a name again in one scope assigns to it. */
  declare(name: string, value: Datum, reach: Reach = 'block'): void {
    const { variables } = reach === 'block' ? this : this.owner;
    const cell = variables.get(name);
    if (value.kind === 'external') this.machine.libraries.add(name);
    if (cell) this.machine.write(cell, value);
    else variables.set(name, this.machine.heap.cell(value));
  }
}
