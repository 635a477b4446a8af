import { findings, type Tree } from '.';
import { doksProgram } from './samples';

/** A DigitalOcean pool as a pool file. */
export const doks = (...lines: string[]) =>
  `type: digitalocean:KubernetesNodePool\nname: web\nproperties:\n${['clusterId: shop', 'nodeCount: 2', ...lines].map((line) => `  ${line}\n`).join('')}`;

export const pool = (text: string): Tree => ({ 'web.pool.yaml': text });

/** A DigitalOcean pool in TypeScript, after some statements. */
export const withLead = (lead: string, args: string): Tree => ({
  'index.ts': doksProgram(args).replace('new digi', `${lead}\nnew digi`),
});

/** The titles of all fixes. */
export const offers = async (tree: Tree) =>
  (await findings(tree)).flatMap(({ fixes }) => fixes.map(({ title, safe }) => (safe ? `safe: ${title}` : title)));
