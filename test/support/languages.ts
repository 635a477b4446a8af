/** The same GKE pool in each language. `size` is the text of its machine type, on a line of its own. */
export const GKE_POOLS = {
  'a.pool.yaml': (size: string) => `type: gcp:container:NodePool
name: web
properties:
  cluster: shop
  nodeConfig:
    machineType: ${size}
    diskSizeGb: 50
`,
  'yaml/Pulumi.yaml': (size: string) => `name: shop
runtime: yaml
resources:
  web:
    type: gcp:container:NodePool
    properties:
      nodeConfig:
        machineType: ${size}
        diskSizeGb: 50
`,
  'gke.ts': (size: string) => `import * as gcp from "@pulumi/gcp";
new gcp.container.NodePool("web", {
  nodeConfig: {
    machineType: ${size},
    diskSizeGb: 50,
  },
});
`,
  'gke.py': (size: string) => `import pulumi_gcp as gcp
gcp.container.NodePool(
    "web",
    node_config=gcp.container.NodePoolNodeConfigArgs(
        machine_type=${size},
        disk_size_gb=50,
    ),
)
`,
  'gke.go': (size: string) => `package main

import (
    "github.com/pulumi/pulumi-gcp/sdk/v8/go/gcp/container"
    "github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var args = container.NodePoolArgs{
    NodeConfig: &container.NodePoolNodeConfigArgs{
        MachineType: pulumi.String(${size}),
        DiskSizeGb:  pulumi.Int(50),
    },
}
`,
};
