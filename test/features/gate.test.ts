import { describe, expect, it } from 'vitest';
import { check } from '../../server/src/features/check/check';
import { fixInBulk } from '../../server/src/features/fix/bulk';
import type { Finding, Fix } from '../../server/src/model/finding';
import { fixed, openWorkspace, type Tree } from '../support';
import { doks, offers, pool, withLead } from '../support/fixing';
import { doksProgram } from '../support/samples';

describe('the gate takes no rule at its word', () => {
  /** Runs `--fix` with each finding's fixes replaced, as a faulty rule would give them. */
  async function withFix(tree: Tree, fixFor: (finding: Finding) => Fix) {
    const { workspace, paths } = await openWorkspace(tree);
    const reasons: string[] = [];
    const faulty = () => check(workspace, paths).map((finding) => ({ ...finding, fixes: [fixFor(finding)] }));
    const files = fixInBulk(workspace, faulty, { onRefusal: (_, __, reason) => reasons.push(reason) });
    return { reasons, changed: [...files.keys()], texts: paths.map((path) => workspace.sources.lines(path).text) };
  }

  it.each([
    ['swallows a comment', doks('size: c-2', 'tags: web # ours'), 'tags: web # ours', 'tags: ["web # ours"]'],
    ['breaks a program', doksProgram('size: "C-2", nodeCount: 1'), 'size', 'size size'],
  ])('refuses a retyping that %s', async (_, text, from, to) => {
    const name = text.startsWith('import') ? 'index.ts' : 'web.pool.yaml';
    const start = text.indexOf(from);
    const { changed, texts } = await withFix({ [name]: text }, ({ span }) => ({
      title: 'Retype',
      safe: true,
      edits: [],
      retype: { span: { ...span, start, end: start + from.length - (from.includes('#') ? 6 : 0) }, text: to },
    }));
    expect({ changed, texts }).toEqual({ changed: [], texts: [text] });
  });

  it('refuses a rename onto a key that is there', async () => {
    const text = doks('size: c-2', 'nodeCoutn: 3');
    const outcome = await withFix(pool(text), ({ at }) => ({
      title: 'Rename',
      safe: true,
      edits: [{ op: 'rename', at: at!, key: 'size' }],
    }));
    expect(outcome).toEqual({ reasons: ['the file would not parse'], changed: [], texts: [text] });
  });

  it('refuses an edit that reaches a value which is computed from it', async () => {
    const tree = withLead('const size = "C-2", few = 1, many = 9;', 'size, nodeCount: 1');
    tree['index.ts'] +=
      'new digitalocean.KubernetesNodePool("jobs", { clusterId: "shop", size: "c-4", nodeCount: size === "c-2" ? few : many });';
    const { workspace, paths } = await openWorkspace(tree);
    const reasons: string[] = [];
    const files = fixInBulk(workspace, () => check(workspace, paths), { onRefusal: (_, __, why) => reasons.push(why) });
    expect({ size: files.size, reasons }).toEqual({ size: 0, reasons: ['it would change other values of jobs'] });
  });

  it('applies the rest when it refuses some', async () => {
    const documents = (count: (index: number) => string) =>
      pool(
        Array.from({ length: 40 }, (_, index) => doks('size: c-2', count(index)).replace('web', `p${index}`)).join(
          '---\n',
        ),
      );
    const commented = 'nothingLikeIt: 1 # keep';
    expect(await fixed(documents((index) => (index % 3 ? 'tag: [a]' : commented)))).toEqual(
      documents((index) => (index % 3 ? 'tags: [a]' : commented)),
    );
  });

  it('edits no program that does not parse', async () => {
    const tree = { 'index.ts': `${doksProgram('size: "C-2", nodeCount: 1')}const half = (;\n` };
    expect(await offers(tree)).toEqual(['safe: Use c-2']);
    expect(await fixed(tree)).toEqual(tree);
  });
});
