import type { SdkPath } from '../code/editing/sdk';

const SCOPE = '@pulumi';

export function packageOf(provider: string): string {
  return `${SCOPE}/${provider}`;
}

/** `['gcp', 'container']` for `@pulumi/gcp/container/index.js`. */
export function sdkPathOf(specifier: string): SdkPath | undefined {
  const [scope, ...path] = specifier.replace(/(\/index)?(\.js)?$/, '').split('/');
  return scope === SCOPE ? path.filter(Boolean) : undefined;
}
