export function aksPage(name: string): string {
  return `https://github.com/MicrosoftDocs/azure-aks-docs/blob/fb060ab/articles/aks/${name}.md`;
}

export const LOCAL_DNS_PAGE = aksPage('localdns-custom');
export const AKS_API =
  'https://github.com/Azure/azure-rest-api-specs/tree/main/specification/containerservice/resource-manager/Microsoft.ContainerService/aks';
export const KARPENTER_NODE_CLASS =
  'https://github.com/Azure/karpenter-provider-azure/blob/352646f/pkg/apis/v1beta1/aksnodeclass.go';
