from pulumi_azure import containerservice as classic
from pulumi_azure_native import containerservice

cluster = containerservice.ManagedCluster(
    "catalog",
    resource_group_name="catalog-rg",
    dns_prefix="catalog",
    identity={"type": "SystemAssigned"},
    agent_pool_profiles=[{"name": "system", "mode": "System", "vm_size": "Standard_D4s_v5", "count": 3}],
)

# One mistake: LocalDNS on a size with 2 vCPUs.
containerservice.AgentPool(
    "search",
    agent_pool_name="search",
    resource_group_name="catalog-rg",
    resource_name_=cluster.name,
    mode="User",
    vm_size="Standard_D2s_v5",
    count=2,
    local_dns_profile=containerservice.LocalDNSProfileArgs(mode="Required"),
)

classic.KubernetesClusterNodePool(
    "jobs",
    name="jobs",
    kubernetes_cluster_id=cluster.id,
    vm_size="Standard_D8s_v5",
    node_count=2,
)
