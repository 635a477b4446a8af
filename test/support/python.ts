import type { Tree } from './memory';
import { evaluated } from './evaluation';

/** A program that imports Pulumi and the DigitalOcean SDK, with `outside` as code that can't be followed. */
export function python(body: string): string {
  return `import pulumi
import pulumi_digitalocean as cloud
from some_package import outside
Pool = cloud.KubernetesNodePool
${body}
`;
}

export function run(body: string, others: Tree = {}, stack?: string) {
  return evaluated({ '__main__.py': python(body), ...others }, stack);
}

/** The body, and then a pool that is given its `x`. */
export function withPool(body: string): string {
  return `${body}\nPool("p", value=x)`;
}

/** What the body leaves in `x`. */
export async function valueOf(body: string, others: Tree = {}, stack?: string) {
  const args = (await run(withPool(body), others, stack)).args.at(-1)!;
  return args.value ?? args['value?'];
}
