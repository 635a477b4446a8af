/** A provider, under the name that `poolsense.yaml` and Pulumi tokens give it. */
export type ProviderId = PulumiProviderId | 'crossplane-azure';
export type PulumiProviderId = (typeof PULUMI_PROVIDERS)[number];

export const PULUMI_PROVIDERS = ['spotinst', 'azure', 'azure-native', 'digitalocean', 'gcp', 'aws'] as const;
export const PROVIDERS: readonly ProviderId[] = [...PULUMI_PROVIDERS, 'crossplane-azure'];

export function asPulumiProvider(name: string | undefined): PulumiProviderId | undefined {
  return PULUMI_PROVIDERS.find((provider) => provider === name);
}
