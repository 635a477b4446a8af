import { categoryOf, cpuVendorOf, gpuModelOf, seriesNamesOf } from '../../catalog/azure-families';
import type { Machine, MachineTable } from '../../catalog/machines';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { effective } from './inheritance';

/** One entry of Ocean's `filters`. */
export interface SizeFilter {
  readonly field: Field;
  /** True only if the size certainly fails. */
  readonly rejects: Rejects;
}

export interface SizeFilters {
  readonly known: readonly SizeFilter[];
  /** There is no other filter, unknown or beyond our judgement. */
  readonly isComplete: boolean;
}

type Rejects = (machine: Machine) => boolean;
/** Undefined if the field can't be judged. */
type Reader = (field: Field, table: MachineTable) => Rejects | undefined;

const ARCHITECTURE_VENDORS: Readonly<Record<string, string>> = { intel64: 'intel', amd64: 'amd' };

/** In the order in which a fix gives them up: what a workload depends on most comes last. */
const READERS: Readonly<Record<string, Reader>> = {
  excludeSeries: (field) => {
    const excluded = stringsOf(field)?.map(bareSeries);
    return excluded && ((machine) => excluded.some((series) => isOfSeries(machine, series)));
  },
  series: (field, table) => {
    const wanted = stringsOf(field)?.map(bareSeries);
    if (!wanted?.every((series) => seriesIndex(table).has(series))) return undefined;
    return (machine) => !wanted.some((series) => isOfSeries(machine, series));
  },
  vmTypes: anyOf((type, machine) => (categoryOf(machine) ?? type) === type),
  maxMemoryGib: atMost(({ memoryGib }) => memoryGib),
  // Spot doesn't say which count it uses for a constrained size, so either may pass.
  maxVcpu: atMost(({ usableVcpus, vcpus }) => usableVcpus ?? vcpus),
  // The table counts a slice of a GPU as one.
  maxGpu: atMost(({ gpus }) => (gpus === 1 ? Number.MIN_VALUE : gpus)),
  minNics: atLeast(({ maxNics }) => maxNics),
  minDisk: atLeast(({ maxDataDisks }) => maxDataDisks),
  acceleratedNetworking: demands('Enabled', ({ acceleratedNetworking }) => acceleratedNetworking),
  diskPerformance: demands('Premium', ({ premiumStorage }) => premiumStorage),
  minMemoryGib: atLeast(({ memoryGib }) => memoryGib),
  minVcpu: atLeast(({ vcpus }) => vcpus),
  architectures: anyOf(mayHaveArchitecture),
  gpuTypes: anyOf(mayHaveGpu),
  minGpu: atLeast(({ gpus }) => gpus),
};

/** The filters that apply to an Ocean pool: its own block, else its cluster's. Other pools have none. */
export function sizeFiltersOf(pool: Pool): SizeFilters {
  const block = effective(pool, 'filters');
  const table = pool.owner.catalog.machines('azure');
  const filters = Object.entries(READERS)
    .filter(([key]) => !block.child(key).isEmpty)
    .map(([key, read]) => ({ field: block.child(key), rejects: read(block.child(key), table) }));
  const known = filters.filter((filter): filter is SizeFilter => filter.rejects !== undefined);
  return { known, isComplete: known.length === filters.length };
}

/** Ocean ignores case, spaces and underscores in a series. */
export function bareSeries(series: string): string {
  return series.toLowerCase().replace(/[\s_]/g, '');
}

const bareNames = new WeakMap<Machine, readonly string[]>();
const indexes = new WeakMap<MachineTable, ReadonlySet<string>>();

export function isOfSeries(machine: Machine, bare: string): boolean {
  const names = bareNames.get(machine) ?? seriesNamesOf(machine).map(bareSeries);
  bareNames.set(machine, names);
  return names.includes(bare);
}

function seriesIndex(table: MachineTable): ReadonlySet<string> {
  const index = indexes.get(table) ?? new Set(table.all.flatMap(seriesNamesOf).map(bareSeries));
  indexes.set(table, index);
  return index;
}

/** The items of a list, if all of them are known. */
export function stringsOf(list: Field): string[] | undefined {
  const strings = list.items.flatMap(({ string }) => string ?? []);
  return strings.length === list.length ? [...new Set(strings)] : undefined;
}

function atLeast(measure: (machine: Machine) => number | undefined): Reader {
  return ({ number }) => (number === undefined ? undefined : (machine) => (measure(machine) ?? number) < number);
}

function atMost(measure: (machine: Machine) => number | undefined): Reader {
  return ({ number }) => (number === undefined ? undefined : (machine) => (measure(machine) ?? number) > number);
}

/** Spot doesn't say that the filter's other value shuts out capable sizes, so it rejects none. */
function demands(value: string, isCapable: (machine: Machine) => boolean | undefined): Reader {
  return ({ string }) =>
    string === undefined ? undefined : (machine) => string === value && isCapable(machine) === false;
}

function anyOf(mayMatch: (item: string, machine: Machine) => boolean): Reader {
  return (field) => {
    const items = stringsOf(field);
    return items && ((machine) => !items.some((item) => mayMatch(item, machine)));
  };
}

function mayHaveArchitecture(architecture: string, machine: Machine): boolean {
  if (machine.arch === undefined) return true;
  if (architecture === 'arm64' || machine.arch === 'arm64') return architecture === machine.arch;
  const wanted = ARCHITECTURE_VENDORS[architecture];
  return wanted === undefined || (cpuVendorOf(machine) ?? wanted) === wanted;
}

function mayHaveGpu(type: string, machine: Machine): boolean {
  const model = gpuModelOf(machine);
  return model === undefined ? machine.gpus !== 0 : type.endsWith(`-${model.toLowerCase()}`);
}
