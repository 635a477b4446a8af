import * as spotinst from "@pulumi/spotinst";

const cluster = new spotinst.azure.OceanNp("shop", {
    aksClusterName: "shop",
    aksRegion: "eastus",
    aksResourceGroupName: "shop-rg",
    aksInfrastructureResourceGroupName: "MC_shop-rg_shop_eastus",
    controllerClusterId: "shop",
    availabilityZones: ["1", "2", "3"],
});

// Three mistakes: LocalDNS on Windows, LocalDNS on 2 vCPUs, and encryption on any size.
new spotinst.azure.OceanNpVirtualNodeGroup("web", {
    oceanId: cluster.id,
    osType: "Windows",
    minCount: 2,
    maxCount: 10,
    filters: { minVcpu: 2, maxVcpu: 8 },
    localDnsProfiles: [{ mode: "Required" }],
    encryptionAtHost: true,
});
