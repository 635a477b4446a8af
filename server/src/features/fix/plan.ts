import { childShape, manifestShape, type Shape, shapeAt } from '../../catalog/shape';
import { findCheckedType } from '../../catalog/types';
import type { SourceEdit } from '../../languages/editor';
import { rootOf } from '../../model/address';
import type { Address, Edit } from '../../model/finding';
import { encloses, spanKey } from '../../model/span';
import {
  childOf,
  type Entry,
  isJsonObject,
  isWrittenInPlace,
  type Json,
  type Path,
  type Value,
} from '../../model/value';
import type { Workspace } from '../workspace/workspace';
import { isShared } from './sharing';

/** An edit tied to a place in the text. */
export interface Step {
  readonly edit: SourceEdit;
  /** It reaches through a name, to text that others may use too. */
  readonly indirect: boolean;
}

/** How far an address's path is written. */
interface Descent {
  readonly value: Value;
  readonly holder?: Value;
  readonly entry?: Entry;
  readonly depth: number;
  /** The descent to `holder`. */
  readonly above?: Descent;
}

/** For each edit, the ways to make it, best first. An edit that can't be traced to a literal has none. */
export function planEdits(workspace: Workspace, edits: readonly Edit[]): Step[][] {
  return withEmptiedParents(edits).map((edit) => new Planner(workspace, edit.at).plan(edit));
}

/** Two fields set under one missing parent must make one parent. */
export function mergeInsertions(steps: readonly Step[]): Step[] {
  const merged: Step[] = [];
  for (const step of steps) {
    const { edit } = step;
    const index = merged.findIndex(
      ({ edit: other }) =>
        edit.op === 'insert' &&
        other.op === 'insert' &&
        edit.key !== undefined &&
        other.key === edit.key &&
        spanKey(other.at) === spanKey(edit.at),
    );
    const earlier = merged[index]?.edit;
    if (earlier?.op === 'insert' && edit.op === 'insert')
      merged[index] = { ...step, edit: { ...edit, value: mergeJson(earlier.value, edit.value) } };
    else merged.push(step);
  }
  return merged;
}

class Planner {
  readonly #root?: Shape;
  readonly #type: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly at: Address,
  ) {
    const type = findCheckedType(at.resource.type);
    const schema = type && workspace.catalog.schema(type);
    this.#root = at.root === 'args' ? schema?.args : at.root === 'manifest' ? manifestShape(schema) : undefined;
    this.#type = at.resource.type;
  }

  plan(edit: Edit): Step[] {
    const { path, resource } = this.at;
    if (edit.op === 'ignore-changes') {
      const dotted = path
        .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
        .join('')
        .slice(1);
      return [{ indirect: false, edit: { op: edit.op, type: this.#type, at: resource.span, path: dotted } }];
    }
    const found = descend(this.at);
    if (!found) return [];
    const isWritten = found.depth === path.length;
    if (edit.op === 'set') return isWritten ? this.#replace(found, edit.value) : this.#insert(found, path, edit.value);
    if (edit.op === 'append')
      return isWritten ? this.#insert(found, [...path, Infinity], edit.value) : this.#insert(found, path, [edit.value]);
    if (!isWritten) return [];

    const { value, entry, above } = found;
    const context = this.#context(path);
    const indirect = this.#isIndirect(above) || entry?.via !== undefined;
    if (edit.op === 'rename') {
      const renamed = this.#context([...path.slice(0, -1), edit.key]);
      return entry ? [{ indirect, edit: { ...renamed, op: edit.op, at: entry.key, key: edit.key } }] : [];
    }
    if (edit.op !== 'remove')
      return [{ indirect: this.#isIndirect(found), edit: { ...context, op: edit.op, at: value.origin } }];
    const fromElsewhere = !entry && found.holder !== undefined && !encloses(found.holder.origin, value.span);
    const removal = {
      indirect: indirect || fromElsewhere,
      edit: { ...context, op: edit.op, at: entry?.key ?? value.span },
    };
    // Unsetting a key that the resource doesn't have would leave the wrong name in the text.
    return [...(context.shape ? this.#override(found, null) : []), removal];
  }

  #replace(found: Descent, json: Json): Step[] {
    const { value } = found;
    const edit = { ...this.#context(this.at.path), op: 'replace', at: value.origin, value: json } as const;
    return [...this.#override(found, json), ...(value.computed ? [] : [{ indirect: this.#isIndirect(found), edit }])];
  }

  /** A value that arrives by merge key or spread is overridden in the resource. */
  #override({ holder, entry, above }: Descent, json: Json): Step[] {
    const { path } = this.at;
    if (!entry?.via || !holder || holder.computed) return [];
    const edit = {
      ...this.#context(path),
      op: 'insert',
      at: holder.origin,
      key: String(path.at(-1)),
      value: json,
    } as const;
    return [{ indirect: this.#isIndirect(above), edit }];
  }

  #insert(found: Descent, path: Path, json: Json): Step[] {
    const { value: holder, depth } = found;
    const step = path[depth];
    if (holder.computed || holder.kind !== (typeof step === 'number' ? 'list' : 'map')) return [];
    const value = path
      .slice(depth + 1)
      .reduceRight((inner: Json, outer) => (typeof outer === 'number' ? [inner] : { [outer]: inner }), json);
    const key = typeof step === 'string' ? step : undefined;
    return [
      {
        indirect: this.#isIndirect(found),
        edit: { ...this.#context(path.slice(0, depth + 1)), op: 'insert', at: holder.origin, key, value },
      },
    ];
  }

  /** The args as a whole may sit in a variable without being shared; `offeredFixes` checks who else uses them. */
  #isIndirect(found: Descent | undefined): boolean {
    if (!found?.holder) return false;
    const { value, holder, entry, above } = found;
    const isSpreadItem = !entry && !encloses(holder.origin, value.span);
    return this.#isIndirect(above) || entry?.via !== undefined || isSpreadItem || isShared(this.workspace, value);
  }

  #context(path: Path): Pick<SourceEdit, 'type' | 'shape' | 'parent'> {
    const parent = shapeAt(this.#root, path.slice(0, -1));
    const last = path.at(-1);
    return { type: this.#type, parent, shape: last === undefined ? this.#root : childShape(parent, last) };
  }
}

function descend(at: Address): Descent | undefined {
  const root = rootOf(at);
  let found: Descent | undefined = root && { value: root, depth: 0 };
  for (const step of at.path) {
    const child = childOf(found?.value, step);
    if (!found || !child) break;
    const entry = found.value.kind === 'map' ? found.value.entries.get(String(step)) : undefined;
    found = { value: child, holder: found.value, entry, depth: found.depth + 1, above: found };
  }
  return found;
}

/** Removing everything in a map or list removes that instead, unless the fix also puts something there. */
function withEmptiedParents(edits: readonly Edit[]): readonly Edit[] {
  for (const { op, at } of edits) {
    const holder = op === 'remove' && at.path.length > 1 ? descend(at)?.holder : undefined;
    if (!holder || holder.kind === 'scalar' || holder.kind === 'unknown' || holder.open || !isWrittenInPlace(holder))
      continue;
    const path = at.path.slice(0, -1);
    const inside = edits.filter(
      (other) =>
        other.at.resource === at.resource &&
        other.at.root === at.root &&
        path.every((step, index) => other.at.path[index] === step),
    );
    const size = holder.kind === 'map' ? holder.entries.size : holder.items.length;
    if (
      inside.length !== size ||
      !inside.every((other) => other.op === 'remove' && other.at.path.length === at.path.length)
    )
      continue;
    if (at.root === 'manifest' && path.length === 1) continue;
    return withEmptiedParents([
      ...edits.filter((other) => !inside.includes(other)),
      { op: 'remove', at: { ...at, path } },
    ]);
  }
  return edits;
}

function mergeJson(first: Json | undefined, second: Json): Json {
  if (!isJsonObject(first) || !isJsonObject(second)) return second;
  return {
    ...first,
    ...Object.fromEntries(Object.entries(second).map(([key, value]) => [key, mergeJson(first[key], value)])),
  };
}
