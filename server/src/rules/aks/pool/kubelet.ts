import type { Field } from '../../engine/field';
import type { Pool } from '../../engine/pool';
import { removal, setting, swapping } from '../../fixes';
import type { Rule } from '../../rule';
import { isNative } from '../providers';
import { AKS_API, aksPage, POOL_BLOCKS } from '../../azure-nodes/sources';
import { eachAksPool, isWindows } from './pools';
import { azurePool, nativePool } from './examples';

const FOR_WINDOWS = /^(imageGc|containerLog)/;
const ALLOWED_SYSCTLS = /^(kernel\.(shm|msg|sem$)|fs\.mqueue\.|net\.)/;

export const KUBELET_RULES: readonly Rule[] = [
  {
    id: 'aks/windows-kubelet-config',
    severity: 'warning',
    summary: 'A Windows pool has a kubelet setting that only Linux supports.',
    why: 'On Windows, AKS supports only the image clean-up thresholds and the container log settings.',
    source: aksPage('custom-node-configuration'),
    bad: azurePool({ osType: 'Windows', kubeletConfig: { cpuManagerPolicy: 'static' } }),
    good: azurePool({ osType: 'Windows', kubeletConfig: { containerLogMaxSizeMb: 20 } }),
    check: eachAksPool((pool, report) => {
      if (!isWindows(pool)) return;
      for (const option of kubeletOf(pool).entries) {
        if (FOR_WINDOWS.test(option.key) || (option.scalar === undefined && !option.isFilled)) continue;
        report({
          at: option,
          message: `${option.name} is for Linux only. A Windows kubelet takes just the image clean-up and container log settings.`,
          related: [pool.get('osType')],
          fixes: [removal(option)],
        });
      }
    }),
  },
  {
    id: 'aks/kubelet-range',
    severity: 'error',
    summary: 'A kubelet setting is out of range, or the image clean-up thresholds are the wrong way round.',
    why: 'The thresholds are percentages, with the low one no higher than the high one, and a container keeps at least 2 log files. It is a warning when one threshold crosses the default of the other.',
    source: AKS_API,
    bad: azurePool({ kubeletConfig: { imageGcLowThreshold: 90, imageGcHighThreshold: 70 } }),
    good: azurePool({ kubeletConfig: { imageGcLowThreshold: 70, imageGcHighThreshold: 90 } }),
    check: eachAksPool((pool, report) => {
      const kubelet = kubeletOf(pool);
      const low = kubelet.child('imageGcLowThreshold');
      const high = kubelet.child('imageGcHighThreshold');
      const from = low.numberOrDefault;
      const to = high.numberOrDefault;
      // azurerm doesn't send a 0.
      if (from === undefined || to === undefined || from <= to || (to === 0 && !isNative(pool))) return;
      const verb = (field: Field): string => (field.isAbsent ? 'defaults to' : 'is');
      report({
        at: low.isSet ? low : high,
        severity: low.isSet && high.isSet ? 'error' : 'warning',
        message: `${low.name} ${verb(low)} ${from} and ${high.name} ${verb(high)} ${to}, but the low threshold can't be above the high one.`,
        related: [high],
        fixes: [swapping(low, high) ?? (low.isAbsent ? setting(low, to) : setting(high, from))],
      });
    }),
  },
  {
    id: 'aks/unsafe-sysctl',
    severity: 'warning',
    summary: '`allowedUnsafeSysctls` lists a sysctl that pods can never set.',
    why: 'A pod can set only sysctls that the kernel keeps apart for each pod: `kernel.shm*`, `kernel.msg*`, `kernel.sem`, `fs.mqueue.*` and `net.*`. AKS allows no others in the list.',
    source: aksPage('custom-node-configuration-reference'),
    bad: azurePool({ kubeletConfig: { allowedUnsafeSysctls: ['net.core.somaxconn', 'vm.max_map_count'] } }),
    good: azurePool({ kubeletConfig: { allowedUnsafeSysctls: ['net.core.somaxconn'] } }),
    check: eachAksPool((pool, report) => {
      for (const sysctl of kubeletOf(pool).child('allowedUnsafeSysctls').items) {
        if (!sysctl.string || ALLOWED_SYSCTLS.test(sysctl.string)) continue;
        report({
          at: sysctl,
          message: `Pods can't be allowed to set ${sysctl.shown}, only kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*. Settings for the whole node go in ${pool.get('linuxConfig').name}.`,
          fixes: [{ title: `Remove ${sysctl.shown}`, edits: [sysctl.remove()] }],
        });
      }
    }),
  },
  {
    id: 'aks/swap-needs-fail-swap-off',
    severity: 'error',
    summary: 'An azure-native pool has a swap file, but `failSwapOn` is not false.',
    why: 'The kubelet would refuse to start on a node with swap. The providers built on azurerm turn `failSwapOn` off themselves.',
    source: POOL_BLOCKS,
    bad: nativePool({ linuxOSConfig: { swapFileSizeMB: 1500 } }),
    good: nativePool({ linuxOSConfig: { swapFileSizeMB: 1500 }, kubeletConfig: { failSwapOn: false } }),
    check: eachAksPool((pool, report) => {
      const swap = pool.get('linuxConfig').child('swapFileSizeMB');
      const failSwapOn = kubeletOf(pool).child('failSwapOn');
      if (!isNative(pool) || !swap.number || !failSwapOn.isNot(false) || !pool.get('osType').isNot('Windows')) return;
      report({
        at: swap,
        message: `${swap.name} turns swap on, so the kubelet won't start unless ${failSwapOn.parent.name}.${failSwapOn.name} is ${pool.owner.spell(false)}.`,
        related: [failSwapOn],
        fixes: [setting(failSwapOn, false), removal(swap)],
      });
    }),
  },
];

function kubeletOf(pool: Pool): Field {
  return pool.fields.child('kubeletConfig');
}
