package main

import (
	"github.com/pulumi/pulumi-gcp/sdk/v9/go/gcp/container"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		cluster, err := container.NewCluster(ctx, "storefront", &container.ClusterArgs{
			Location:              pulumi.String("europe-west1-b"),
			InitialNodeCount:      pulumi.Int(1),
			RemoveDefaultNodePool: pulumi.Bool(true),
		})
		if err != nil {
			return err
		}
		// One mistake: an upgrade may neither add a node nor take one away.
		_, err = container.NewNodePool(ctx, "web", &container.NodePoolArgs{
			Cluster:   cluster.ID(),
			NodeCount: pulumi.Int(3),
			NodeConfig: &container.NodePoolNodeConfigArgs{
				MachineType: pulumi.String("e2-standard-4"),
			},
			UpgradeSettings: &container.NodePoolUpgradeSettingsArgs{
				MaxSurge:       pulumi.Int(0),
				MaxUnavailable: pulumi.Int(0),
			},
		})
		return err
	})
}
