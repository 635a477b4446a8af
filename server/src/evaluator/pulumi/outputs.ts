import { callWith } from '../calls';
import { newDict, newList } from '../collections';
import {
  type Datum,
  holdsSecret,
  type Item,
  type Observation,
  present,
  reachableFrom,
  type Site,
  type Unknown,
  unknownFrom,
} from '../data';
import { perhaps } from '../flow';
import { getMember } from '../members';
import { camelCase } from './sdk';

const MAX_DEPTH = 32;

/** An Output that only a deployment can resolve. */
export function unknownOutput(at: Site, ...operands: readonly Datum[]): Unknown {
  return { ...present(at, ...operands), isOutput: true };
}

/** `pulumi.output` and `pulumi.all`: one Output, with every Output inside the datum resolved. */
export function toOutput(datum: Datum, at: Site, reads: readonly Observation[] = []): Datum {
  if (holdsSecret(datum, at.machine)) return unknownOutput(at, datum);
  if (datum.kind === 'unknown') return { ...datum, isOutput: true, truth: undefined };
  const allReads = [...reads];
  return { kind: 'output', value: resolve(datum, at, allReads, 0), reads: allReads, origin: at.span };
}

/** `pulumi.secret`. The literals that it hides are noted, so that they show nowhere else. */
export function toSecret(datum: Datum | undefined, at: Site): Unknown {
  const { machine } = at;
  machine.hasSecrets = true;
  for (const part of datum ? reachableFrom(datum, machine) : []) {
    if (part.kind === 'scalar') machine.world.secrets.add(part);
  }
  return { ...unknownOutput(at), secret: true };
}

/** Computes an Output from another. The callback runs late or never, so what it writes is not known. */
export function mapOutput(source: Datum, at: Site, transform: (value: Datum) => Datum): Datum {
  const { machine } = at;
  const output = toOutput(source, at);
  const input = output.kind === 'output' ? output.value : resolve(output, at, [], 0);
  const { firstNewId } = machine.heap.mark();
  const outer = machine.reads;
  const reads: Observation[] = (machine.reads = []);
  const result = perhaps(at, () => transform(input)) ?? unknownFrom(at);
  machine.reads = outer;
  if (holdsSecret(output, machine)) return unknownOutput(at, output);
  const captured = reads.filter(([cell]) => cell.id < firstNewId);
  return toOutput(result, at, output.kind === 'output' ? [...output.reads, ...captured] : captured);
}

/** `source.apply(callback)` */
export function applyOutput(source: Datum, callback: Datum | undefined, at: Site): Datum {
  return mapOutput(source, at, (value) => (callback ? callWith(callback, [value], at) : unknownFrom(at)));
}

export function isOutput(datum: Datum): boolean {
  return datum.kind === 'output' || (datum.kind === 'unknown' && datum.isOutput === true);
}

/** A property of a resource or of an Output is an Output. */
export function liftedMember(target: Datum, name: string, at: Site): Datum | undefined {
  if (target.kind === 'output') return toOutput(getMember(target.value, name, at), at, target.reads);
  if (target.kind !== 'resource') return isOutput(target) ? unknownOutput(at, target) : undefined;
  const { resource } = target;
  return { ...unknownOutput(at), output: resource && { resource, attribute: camelCase(name) } };
}

function resolve(datum: Datum, at: Site, reads: Observation[], depth: number): Datum {
  at.machine.spend(1);
  if (depth > MAX_DEPTH) return unknownFrom(at);
  const inner = <T extends Item>(item: T): T => ({ ...item, value: resolve(item.value, at, reads, depth + 1) });
  const made = { origin: datum.origin, computed: datum.computed };
  if (datum.kind === 'output') {
    for (const read of datum.reads) reads.push(read);
    return datum.value;
  }
  if (datum.kind === 'unknown' && datum.isOutput)
    return { ...datum, isOutput: false, present: datum.output?.attribute === 'id' };
  if (datum.kind === 'list') return newList(at, datum.cell.state.items.map(inner), datum.cell.state.open, made);
  if (datum.kind !== 'dict' || datum.type) return datum;
  const { slots, open } = datum.cell.state;
  const resolved = new Map(Array.from(slots, ([name, slot]) => [name, inner(slot)]));
  return newDict(at, resolved, open, { ...made, isRecord: datum.isRecord, flavor: datum.flavor, zero: datum.zero });
}
