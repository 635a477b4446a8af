const AZURERM = 'https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.80.0';

export const POOL_RESOURCE = `${AZURERM}/internal/services/containers/kubernetes_cluster_node_pool_resource.go`;
export const POOL_BLOCKS = `${AZURERM}/internal/services/containers/kubernetes_nodepool.go`;
export const POOL_REFERENCE = `${AZURERM}/website/docs/r/kubernetes_cluster_node_pool.html.markdown`;
export const CLUSTER_REFERENCE = `${AZURERM}/website/docs/r/kubernetes_cluster.html.markdown`;
