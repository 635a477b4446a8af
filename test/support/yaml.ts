import { expect } from 'vitest';
import { findings, preview, type Tree } from '.';

export const GROUP = 'type: spotinst:azure:OceanNpVirtualNodeGroup\nname: web\nproperties:\n  oceanId: o-12345678\n';
export const POOL =
  'apiVersion: containerservice.azure.upbound.io/v1beta2\nkind: KubernetesClusterNodePool\nmetadata:\n  name: web\nspec:\n  forProvider:\n    kubernetesClusterIdRef: { name: shop }\n';
export const PREVIEWED_UNKNOWN = { $unknown: expect.any(String) };

export const indented = (text: string, by: number) => text.replace(/^(?=.)/gm, ' '.repeat(by));

/** The errors and warnings, as `line rule`. */
export async function located(tree: Tree) {
  const found = await findings(tree);
  return found.filter(({ severity }) => severity !== 'info').map(({ line, rule }) => `${line} ${rule}`);
}

export async function argsOf(tree: Tree, stack?: string) {
  return (await preview(tree, stack))[0]?.args;
}
