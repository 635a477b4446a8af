const CONTAINERS = 'https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.80.0/internal/services/containers';

export const CLUSTER_RESOURCE = `${CONTAINERS}/kubernetes_cluster_resource.go`;
export const CLUSTER_VALIDATION = `${CONTAINERS}/kubernetes_cluster_validate.go`;
export const AZURERM_3_CLUSTER_RESOURCE = CLUSTER_RESOURCE.replace('v4.80.0', 'v3.95.0');
