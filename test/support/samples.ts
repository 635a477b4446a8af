/** An Ocean group as a pool file. The lines go under `properties`, from line 5 on. */
export const group = (...lines: string[]) =>
  `type: spotinst:azure:OceanNpVirtualNodeGroup\nname: web\nproperties:\n${['oceanId: o-12345678', ...lines].map((line) => `  ${line}\n`).join('')}`;

/** A DigitalOcean pool in TypeScript. The args are on line 4. */
export const doksProgram = (args: string, options = '', name = '"web"') => `import * as pulumi from "@pulumi/pulumi";
import * as digitalocean from "@pulumi/digitalocean";
const config = new pulumi.Config();
new digitalocean.KubernetesNodePool(${name}, { clusterId: "shop", ${args} }${options && `, ${options}`});
`;

/** A Crossplane pool. The lines go under `forProvider`, from line 8 on. */
export const manifest = (...lines: string[]) => `apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesClusterNodePool
metadata:
  name: web
spec:
  forProvider:
${['kubernetesClusterIdRef: { name: shop }', ...lines].map((line) => `    ${line}\n`).join('')}`;

export const NODE_PROJECT = { 'Pulumi.yaml': 'name: shop\nruntime: nodejs\n' };
