import { seriesOf } from '../../catalog/series';
import type { Fix } from '../../model/finding';
import type { Field } from '../engine/field';
import type { Pool } from '../engine/pool';
import { type Check, type Complaint, eachPool, type Report } from '../rule';

const DEFAULT_MACHINE_TYPE = 'e2-medium';

/** Runs on each NodePool, on each item of a cluster's `nodePools`, and on the default pool that a cluster describes. */
export function eachGkePool(run: (pool: Pool, report: Report) => void): Check {
  return eachPool(['gke-pool', 'gke-cluster'], run);
}

export function eachNodeConfig(run: (config: Field, report: Report, pool: Pool) => void): Check {
  return eachGkePool((pool, report) => {
    const config = pool.fields.child('nodeConfig');
    if (config.isSet) run(config, report, pool);
  });
}

/** The args of the pool's cluster, if it can be traced. */
export function clusterArgs({ cluster }: Pool): Field | undefined {
  return cluster?.type.kind === 'gke-cluster' ? cluster.args : undefined;
}

export interface MachineChoice {
  readonly field: Field;
  readonly series: string;
  /** For a message, which must say so when the type is only the default. */
  readonly shown: string;
}

export function machineChoice(config: Field): MachineChoice | undefined {
  const field = config.child('machineType');
  const series = seriesOf('gce', field.stringOr(DEFAULT_MACHINE_TYPE) ?? '');
  if (series === undefined) return undefined;
  const shown = field.isAbsent ? `the default ${field.name}, ${DEFAULT_MACHINE_TYPE}` : field.shown;
  // Custom N1 types are the ones with no series in their name.
  return { field, series: series === 'custom' ? 'n1' : series, shown };
}

/** The provider does not tell a count of 0 from one that is not set. */
export function isPositive({ number }: Field): boolean {
  return number !== undefined && number > 0;
}

export function removal(...fields: readonly Field[]): Fix {
  return {
    title: `Remove ${fields.map(({ name }) => name).join(' and ')}`,
    edits: fields.map((field) => field.remove()),
  };
}

/** Two fields of which only one may be set. */
export function conflict(first: Field, second: Field): Complaint {
  return {
    at: second,
    message: `${second.name} can't be combined with ${first.name}. Keep one of them.`,
    related: [first],
    fixes: [removal(second), removal(first)],
  };
}
