const PROVIDER = 'https://github.com/spotinst/terraform-provider-spotinst';

export const LOCAL_DNS_CODE = `${PROVIDER}/pull/701`;

export function apiSchema(name: string): string {
  return `https://github.com/spotinst/openapi/blob/553e5ff/api/services/ocean/aks/schemas/ocean-${name}.yaml`;
}

export function providerFile(path: string): string {
  return `${PROVIDER}/blob/a04f47a/${path}`;
}

export function helpPage(path: string): string {
  return `https://github.com/spotinst/help/blob/155a2c4/src/docs/ocean/features/${path}.md`;
}
