export function aksPage(name: string): string {
  return `https://github.com/MicrosoftDocs/azure-aks-docs/blob/fb060ab/articles/aks/${name}.md`;
}

export const LOCAL_DNS_PAGE = aksPage('localdns-custom');
export const AKS_API =
  'https://github.com/Azure/azure-rest-api-specs/tree/main/specification/containerservice/resource-manager/Microsoft.ContainerService/aks';
export const KARPENTER_NODE_CLASS =
  'https://github.com/Azure/karpenter-provider-azure/blob/352646f/pkg/apis/v1beta1/aksnodeclass.go';

const AZURERM = 'https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.80.0';
const CONTAINERS = `${AZURERM}/internal/services/containers`;

export const POOL_RESOURCE = `${CONTAINERS}/kubernetes_cluster_node_pool_resource.go`;
export const POOL_BLOCKS = `${CONTAINERS}/kubernetes_nodepool.go`;
export const POOL_REFERENCE = `${AZURERM}/website/docs/r/kubernetes_cluster_node_pool.html.markdown`;
export const CLUSTER_REFERENCE = `${AZURERM}/website/docs/r/kubernetes_cluster.html.markdown`;
export const CLUSTER_RESOURCE = `${CONTAINERS}/kubernetes_cluster_resource.go`;
export const CLUSTER_VALIDATION = `${CONTAINERS}/kubernetes_cluster_validate.go`;
export const AZURERM_3_CLUSTER_RESOURCE = CLUSTER_RESOURCE.replace('v4.80.0', 'v3.95.0');
