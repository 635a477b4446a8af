import { describe, expect, it } from 'vitest';
import { check } from '../../server/src/features/check/check';
import { suppressionFor } from '../../server/src/features/check/suppress';
import { applyEdits } from '../../server/src/model/span';
import { alarms, openWorkspace } from '../support';
import { doksProgram } from '../support/samples';

describe('Ignore here', () => {
  async function ignored(name: string, text: string) {
    const { workspace, paths } = await openWorkspace({ [name]: text });
    const edit = suppressionFor(workspace, check(workspace, paths)[0]!);
    return edit && applyEdits(text, [edit]);
  }

  it('does not write into a string of several lines', async () => {
    const text = doksProgram('\n  name: `a${\n  1}\n  b`.slice(0, 1), size: "C-2", nodeCount: 1');
    const after = await ignored('index.ts', text.replace('  b`', '    b`').replace('  1}', '    1}'));
    expect(after).toContain('\n  // poolsense-ignore pool/unknown-size\n  name: `a${');
    expect(await alarms({ 'index.ts': after! })).toEqual([]);
    expect(await ignored('index.ts', text)).toBeUndefined();
  });

  it('lines up a Go struct as gofmt would', async () => {
    const program = (fields: string) => `package main

import (
	"github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		_, err := digitalocean.NewKubernetesNodePool(ctx, "web", &digitalocean.KubernetesNodePoolArgs{
			ClusterId: pulumi.String("shop"),
			NodeCount: pulumi.Int(1),
			${fields}
		})
		return err
	})
}
`;
    expect(await ignored('main.go', program('Size:      pulumi.String("C-2"),'))).toBe(
      program('// poolsense-ignore pool/unknown-size\n\t\t\tSize: pulumi.String("C-2"),'),
    );
  });
});
