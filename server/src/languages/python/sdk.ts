import type { SdkPath } from '../code/editing/sdk';

export function packageOf(provider: string): string {
  return `pulumi_${provider.replaceAll('-', '_')}`;
}

/** `['azure-native', 'containerservice']` for `pulumi_azure_native.containerservice`. */
export function sdkPathOf(module: string): SdkPath | undefined {
  const [top = '', ...rest] = module.split('.');
  return /^pulumi(_|$)/.test(top) ? [top.replace('pulumi_', '').replaceAll('_', '-'), ...rest] : undefined;
}
