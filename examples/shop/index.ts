import * as digitalocean from "@pulumi/digitalocean";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();

const cluster = new digitalocean.KubernetesCluster("shop", {
    region: digitalocean.Region.AMS3,
    version: "latest",
    nodePool: { name: "system", size: "s-2vcpu-4gb", nodeCount: 2 },
});

// One mistake, in one stack: dev lowers the maximum below the minimum.
for (const role of ["web", "jobs"]) {
    new digitalocean.KubernetesNodePool(role, {
        clusterId: cluster.id,
        size: config.get("size") ?? "s-4vcpu-8gb",
        autoScale: true,
        minNodes: 2,
        maxNodes: config.getNumber("maxNodes") ?? 5,
        labels: { role },
    });
}
