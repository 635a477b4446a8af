import type { Class, RuntimeValue } from './data';
import type { Exit } from './flow';
import type { HeapCell } from './heap';
import type { Interpreter } from './interpreter';
import type { BindingScope } from './ir';

/** One call of a function, or the run of a module. */
export interface Frame {
  /** Where `return`, `break` and `continue` may go, innermost last. */
  readonly exits: Exit[];
  /** An error that this frame returns ends the program. */
  readonly mustSucceed: boolean;
  readonly self?: RuntimeValue;
  readonly home?: Class;
}

export class Scope {
  readonly variables = new Map<string, HeapCell<RuntimeValue>>();
  readonly frame: Frame;
  /** The scope of the function or module that this one is in. */
  readonly owner: Scope;

  /** With a frame or without a parent, it is the scope of a function or module. */
  constructor(
    readonly interpreter: Interpreter,
    readonly parent?: Scope,
    frame?: Frame,
  ) {
    this.frame = frame ?? parent?.frame ?? { exits: [], mustSucceed: true };
    this.owner = frame || !parent ? this : parent.owner;
  }

  child(): Scope {
    return new Scope(this.interpreter, this);
  }

  find(name: string): HeapCell<RuntimeValue> | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  /** Declaring a name again in one scope assigns to it. */
  declare(name: string, value: RuntimeValue, bindingScope: BindingScope = 'block'): void {
    const { variables } = bindingScope === 'block' ? this : this.owner;
    const cell = variables.get(name);
    if (value.kind === 'external') this.interpreter.libraries.add(name);
    if (cell) this.interpreter.write(cell, value);
    else variables.set(name, this.interpreter.heap.cell(value));
  }
}
