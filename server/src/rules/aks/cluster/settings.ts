import type { Pool } from '../../engine/pool';
import type { Subject } from '../../engine/subject';
import { type Check, eachResource, type Reporter } from '../../rule';
import { isNative } from '../providers';

export function eachCluster(run: (cluster: Subject, report: Reporter) => void): Check {
  return eachResource(['aks-cluster'], run);
}

/** For what the azurerm provider demands, and Azure's API does not. */
export function eachAzurermCluster(run: (cluster: Subject, report: Reporter) => void): Check {
  return eachCluster((cluster, report) => {
    if (!isNative(cluster)) run(cluster, report);
  });
}

/**
 * Whether a setting that is left out certainly takes its usual default. A cluster that Crossplane only adopts keeps
 * what it has, and an Automatic cluster has defaults of its own.
 */
export function takesDefaults({ args, tool, isCreated }: Subject): boolean {
  const sku = args.get('sku.name');
  return (isCreated || !tool.fillsUnsetFields) && (!sku.shape || sku.isNot('Automatic'));
}

/** The cluster's own pools, and those that are certain to join it. */
export function poolsOf({ pools }: Subject): Pool[] {
  return [...new Set([...pools, ...(pools[0]?.peers ?? [])])];
}
