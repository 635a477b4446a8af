import type { Tree } from '..';
import { SECRET } from './samples';

const CLUSTER = 'azure:containerservice:KubernetesCluster';
const indented = (text: string, depth: number) => text.replace(/^(?=.)/gm, ' '.repeat(depth));

/** Each has a mistake in `dnsPrefix`, so that there is always something to report. */
const properties = (lines: string) => `resourceGroupName: rg
dnsPrefix: -shop
${lines}
defaultNodePool: { name: system, vmSize: Standard_D4s_v5, nodeCount: 3 }
`;

export const pool = (lines: string): Tree => ({
  'aks.pool.yaml': `type: ${CLUSTER}\nname: aks\nproperties:\n${indented(properties(lines), 2)}`,
});

export const program = (lines: string, sections = ''): Tree => ({
  'Pulumi.yaml': `name: shop\nruntime: yaml\n${sections}resources:
  aks:
    type: ${CLUSTER}
    properties:\n${indented(properties(lines), 6)}`,
});

export const manifest = (lines: string, after = ''): Tree => ({
  'aks.yaml': `apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesCluster
metadata: { name: aks }
spec:
  forProvider:\n${indented(properties(lines), 4)}${after}`,
});

export const typescript = (args: string, before = ''): Tree => ({
  'index.ts': `import * as pulumi from "@pulumi/pulumi";
import * as azure from "@pulumi/azure";
${before}
new azure.containerservice.KubernetesCluster("aks", {
  dnsPrefix: "-shop",
${indented(args, 2)},
  defaultNodePool: { name: "system", vmSize: "Standard_D4s_v5", nodeCount: 3 },
});
`,
});

export const python = (args: string, before = ''): Tree => ({
  '__main__.py': `import pulumi
import pulumi_azure as azure
${before}
azure.containerservice.KubernetesCluster(
    "aks",
    dns_prefix="-shop",
${indented(args, 4)},
    default_node_pool={"name": "system", "vm_size": "Standard_D4s_v5", "node_count": 3},
)
`,
});

export const go = (args: string, before = ''): Tree => ({
  'main.go': `package main

import (
	"github.com/pulumi/pulumi-azure/sdk/v6/go/azure/containerservice"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		${before}
		_, err := containerservice.NewKubernetesCluster(ctx, "aks", &containerservice.KubernetesClusterArgs{
			DnsPrefix: pulumi.String("-shop"),
			${args},
		})
		return err
	})
}
`,
});

const principal = (value: string) => `servicePrincipal:\n  clientId: app\n  clientSecret: ${value}`;
const goPrincipal = (value: string) =>
  `ServicePrincipal: &containerservice.KubernetesClusterServicePrincipalArgs{\nClientId: pulumi.String("app"),\nClientSecret: pulumi.String(${value}),\n}`;
const stack = (lines: string): Tree => ({ 'Pulumi.prod.yaml': `config:\n${indented(lines, 2)}\n` });
const json = (args: object, indent?: number): Tree => ({
  'aks.pool.json': JSON.stringify(
    { type: CLUSTER, name: 'aks', properties: { dnsPrefix: '-shop', ...args } },
    null,
    indent,
  ),
});

/** A secret in each form and language. The last file of a tree is the one that has it. */
export const PLANTINGS: Record<string, Tree[]> = {
  'pool files': [
    pool(principal(SECRET)),
    pool(principal(`"${SECRET}"`)),
    pool(principal(`|\n    ${SECRET}`)),
    pool(`servicePrincipal: { clientSecret: ${SECRET}, clientId: app }`),
    pool(`windowsProfile:\n  adminPassword: '${SECRET}'`),
    pool(`tags:\n  a:\n    fn::secret:\n      "${SECRET}"`),
    pool(`location: { fn::secret: ${SECRET} }`),
    pool(`${principal(`&word ${SECRET}`)}\nskuTier: *word`),
    pool(`skuTier: &word ${SECRET}\n${principal('*word')}`),
    pool(`servicePrincipal: &app\n  clientSecret: ${SECRET}\ntags:\n  <<: *app`),
  ],
  JSON: [
    json({ servicePrincipal: { clientId: 'app', clientSecret: SECRET } }, 2),
    json({ servicePrincipal: { clientId: 'app', clientSecret: SECRET } }),
    json({ tags: { a: { 'fn::secret': SECRET } } }, 2),
  ],
  'Pulumi YAML': [
    program(principal(SECRET)),
    program('skuTier: x-${word}', `variables:\n  word:\n    fn::secret: ${SECRET}\n`),
    program(`skuTier: x-\${word}\n${principal('${word}')}`, `variables:\n  word: ${SECRET}\n`),
    program('skuTier: ${word}', `config:\n  word:\n    default: ${SECRET}\n    secret: true\n`),
  ],
  'stack files': [
    { ...program('skuTier: Free'), ...stack(`digitalocean:token: "${SECRET}"\nshop:count: 3`) },
    { ...program('skuTier: ${word}'), ...stack(`shop:word:\n  secure: ${SECRET}`) },
    { ...program(`skuTier: \${word}\n${principal('${word}')}`), ...stack(`shop:word: ${SECRET}`) },
  ],
  manifests: [
    manifest(principal(SECRET)),
    manifest('skuTier: Free', `---\napiVersion: v1\nkind: Secret\nstringData:\n  login: "${SECRET}"\n`),
    manifest('skuTier: Free', `---\napiVersion: v1\nkind: Secret\nstringData:\n  login: |\n    { "a": "${SECRET}" }\n`),
  ],
  TypeScript: [
    typescript(`servicePrincipal: { clientId: "app", clientSecret: "${SECRET}" }`),
    typescript(`servicePrincipal: {\n  clientSecret:\n    "${SECRET}",\n}`),
    typescript(`skuTier: pulumi.secret("${SECRET}")`),
    typescript('skuTier: `x-${word}`,\nservicePrincipal: { clientSecret: word }', `const word = "${SECRET}";`),
  ],
  Python: [
    python(`service_principal={"client_id": "app", "client_secret": "${SECRET}"}`),
    python(
      `service_principal=azure.containerservice.KubernetesClusterServicePrincipalArgs(\n  client_secret="${SECRET}",\n)`,
    ),
    python(`sku_tier=pulumi.Output.secret("${SECRET}")`),
    python('sku_tier=word.upper(),\nservice_principal={"client_secret": word}', `word = "${SECRET}"`),
  ],
  Go: [
    go(goPrincipal(`"${SECRET}"`)),
    go(`SkuTier: pulumi.ToSecret("${SECRET}").(pulumi.StringOutput)`),
    go(`SkuTier: pulumi.String("x-" + word),\n${goPrincipal('word')}`, `word := "${SECRET}"`),
  ],
};
