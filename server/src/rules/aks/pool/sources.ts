const AZURERM = 'https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.80.0';

export const POOL_RESOURCE = `${AZURERM}/internal/services/containers/kubernetes_cluster_node_pool_resource.go`;
export const POOL_BLOCKS = `${AZURERM}/internal/services/containers/kubernetes_nodepool.go`;
export const POOL_REFERENCE = `${AZURERM}/website/docs/r/kubernetes_cluster_node_pool.html.markdown`;
export const AKS_API =
  'https://github.com/Azure/azure-rest-api-specs/tree/main/specification/containerservice/resource-manager/Microsoft.ContainerService/aks';

export function aksDocs(page: string): string {
  return `https://github.com/MicrosoftDocs/azure-aks-docs/blob/main/articles/aks/${page}.md`;
}
