/** A valid Crossplane node pool. All the pools of a file share one cluster, which is the hard case for rules. */
export function poolManifest(index: number): string {
  return `apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesClusterNodePool
metadata:
  name: pool${index}
spec:
  forProvider:
    kubernetesClusterIdRef:
      name: shop
    vmSize: Standard_D4s_v5
    autoScalingEnabled: true
    minCount: 1
    maxCount: 10
    zones: ["1", "2", "3"]
    nodeLabels:
      team: team${index}
    nodeTaints:
      - dedicated=team${index}:NoSchedule
    upgradeSettings:
      maxSurge: 10%
`;
}

export const PROGRAM = `import * as digitalocean from "@pulumi/digitalocean";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const cluster = new digitalocean.KubernetesCluster("shop", {
    region: digitalocean.Region.AMS3,
    version: "latest",
    nodePool: { name: "system", size: "s-2vcpu-4gb", nodeCount: 2 },
});

for (const role of ["web", "jobs", "search"]) {
    new digitalocean.KubernetesNodePool(role, {
        clusterId: cluster.id,
        size: config.get("size") ?? "s-4vcpu-8gb",
        autoScale: true,
        minNodes: 1,
        maxNodes: config.getNumber("maxNodes") ?? 5,
        labels: { role },
    });
}
`;
