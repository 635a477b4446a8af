import type { Fix, Severity } from '../../../model/finding';
import type { Field } from '../../engine/field';
import { removal, setting } from '../../fixes';
import { DURATION } from '../../k8s/quantities';
import type { Rule } from '../../rule';
import { describeRange } from '../../schema/values';
import { isNative, validatorSeverity } from '../providers';
import { CLUSTER_RESOURCE } from '../../azure-nodes/sources';
import { clusterWith } from './examples';
import { eachCluster } from './settings';

interface Limit {
  readonly keys: readonly string[];
  readonly minimum: number;
  readonly maximum?: number;
  readonly isWhole: boolean;
  readonly severity: Severity;
}

/** Under the names of both azurerm and Azure's API. */
const USUALLY_SECONDS = ['scanInterval', 'newPodScaleUpDelay', 'scaleDownDelayAfterDelete'];
const DURATIONS = [
  ...USUALLY_SECONDS,
  ...['scaleDownDelayAfterAdd', 'scaleDownDelayAfterFailure', 'maxNodeProvisioningTime', 'maxNodeProvisionTime'],
  ...['scaleDownUnneeded', 'scaleDownUnneededTime', 'scaleDownUnready', 'scaleDownUnreadyTime'],
];

/** Numbers that are written as strings. The overlay limits the real ones. */
const LIMITS: readonly Limit[] = [
  { keys: ['emptyBulkDeleteMax', 'maxEmptyBulkDelete'], minimum: 1, isWhole: true, severity: 'error' },
  { keys: ['maxTotalUnreadyPercentage'], minimum: 0, maximum: 100, isWhole: false, severity: 'error' },
  { keys: ['okTotalUnreadyCount'], minimum: 0, isWhole: true, severity: 'error' },
  { keys: ['maxGracefulTerminationSec'], minimum: 0, isWhole: true, severity: 'warning' },
  { keys: ['scaleDownUtilizationThreshold'], minimum: 0, maximum: 1, isWhole: false, severity: 'warning' },
];

export const AUTOSCALER_RULES: readonly Rule[] = [
  {
    id: 'aks/autoscaler-duration',
    severity: 'error',
    summary: 'A duration in the autoscaler profile has no valid unit, or is negative.',
    why: "Durations are written like `30s`, `10m` or `1h30m`. Pulumi's azure provider refuses anything else. The other providers pass it on to Azure, so there it is a warning.",
    source: CLUSTER_RESOURCE,
    bad: clusterWith({ autoScalerProfile: { scaleDownUnneeded: '10' } }),
    good: clusterWith({ autoScalerProfile: { scaleDownUnneeded: '10m' } }),
    check: eachCluster((cluster, report) => {
      for (const field of cluster.args.child('autoScalerProfile').entries) {
        const text = field.string;
        if (!text || !DURATIONS.includes(field.key) || DURATION.parse(text) !== undefined) continue;
        if (isNative(cluster) && field.key === 'scanInterval' && /^\d+$/.test(text)) continue;
        report({
          at: field,
          severity: validatorSeverity(cluster),
          message: `${field.name} must be a duration such as 30s, 10m or 1h30m, but is "${field.shown}".`,
          fixes: durationFixes(field, text),
        });
      }
    }),
  },
  {
    id: 'aks/autoscaler-range',
    severity: 'error',
    summary: 'A number in the autoscaler profile is out of range.',
    why: 'The provider or Azure refuses the cluster. It is a warning for the utilization threshold and the termination time, whose limits are not documented.',
    source: CLUSTER_RESOURCE,
    bad: clusterWith({ autoScalerProfile: { emptyBulkDeleteMax: '0' } }),
    good: clusterWith({ autoScalerProfile: { emptyBulkDeleteMax: '10' } }),
    check: eachCluster(({ args }, report) => {
      for (const field of args.child('autoScalerProfile').entries) {
        const limit = LIMITS.find(({ keys }) => keys.includes(field.key));
        const text = field.string;
        if (!limit || !text) continue;
        const nearest = nearestWithin(limit, text);
        if (nearest === Number(text)) continue;
        const range = describeRange(limit.minimum, limit.maximum);
        report({
          at: field,
          severity: limit.severity,
          message: `${field.name} must be a ${limit.isWhole ? 'whole ' : ''}number, ${range}, but is "${field.shown}".`,
          fixes: [Number.isFinite(nearest) ? setting(field, String(nearest)) : removal(field)],
        });
      }
    }),
  },
];

function durationFixes(field: Field, text: string): Fix[] {
  const [, amount, word] = /^(\d+) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)?$/i.exec(text.trim()) ?? [];
  if (amount === undefined) return [removal(field)];
  if (word) return [{ ...setting(field, amount + word.charAt(0).toLowerCase()), safe: true }];
  return (USUALLY_SECONDS.includes(field.key) ? ['s', 'm'] : ['m', 's']).map((unit) => setting(field, amount + unit));
}

function nearestWithin({ minimum, maximum = Infinity, isWhole }: Limit, text: string): number {
  const written = Number.parseFloat(text);
  const isPercentage = maximum === 1 && written >= 2 && written <= 100;
  // A unit is never valid, but tells what was meant.
  const meant = isPercentage ? written / 100 : /\dm$/.test(text) ? written * 60 : written;
  return Math.min(Math.max(isWhole ? Math.round(meant) : meant, minimum), maximum);
}
