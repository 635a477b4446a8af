import { expect, it } from 'vitest';
import { alarms, fixed } from '../../support';
import { expectKeptTextsFormatted, itWithGofmt, keepForGofmt } from '../../support/gofmt';

const TYPESCRIPT = `import { azure } from '@pulumi/spotinst';\n\n`;
const PYTHON = 'from pulumi_spotinst import azure\n\n';
const go = (body: string) => `package main

import (
	spot "github.com/pulumi/pulumi-spotinst/sdk/v3/go/spotinst/azure"
	p "github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	p.Run(func(ctx *p.Context) error {
${body.replace(/^/gm, '\t\t')}
		return err
	})
}
`;

// Each program lacks the sizes that host encryption needs, and has a slip in a field's name.
it.each([
  [
    'a spread and a shorthand property',
    'index.ts',
    `${TYPESCRIPT}const base = { encryptionAtHost: true };
const maxCuont = 3;
new azure.OceanNpVirtualNodeGroup('a', {
  ...base, // kept
  oceanId: 'o-1234abcd',
  maxCuont
});\n`,
  ],
  [
    'args in a variable',
    'index.ts',
    `${TYPESCRIPT}const args = {
  oceanId: 'o-1234abcd', // kept
  encryptionAtHost: true,
  filters: { minVcpus: 4 },
} as const;
new azure.OceanNpVirtualNodeGroup('a', args);\n`,
  ],
  [
    'keywords beside **',
    '__main__.py',
    `${PYTHON}base = dict(encryption_at_host=True)
azure.OceanNpVirtualNodeGroup("a",
    ocean_id="o-1234abcd",  # kept
    filters={"min_vcpus": 4},
    **base)\n`,
  ],
  [
    'a key that ** brings',
    '__main__.py',
    `${PYTHON}args = {
    "ocean_id": "o-1234abcd",  # kept
    "encryption_at_host": True,
    "preferred_vm_sizes": [],
}
azure.OceanNpVirtualNodeGroup("a", **args, max_cuont=3)\n`,
  ],
  [
    'Args classes',
    '__main__.py',
    `${PYTHON}azure.OceanNpVirtualNodeGroup("a", azure.OceanNpVirtualNodeGroupArgs(
    ocean_id="o-1234abcd",  # kept
    encryption_at_host=True,
    filters=azure.OceanNpVirtualNodeGroupFiltersArgs(min_vcpus=4),
))\n`,
  ],
  [
    'aliased imports and a later write',
    'main.go',
    go(`args := &spot.OceanNpVirtualNodeGroupArgs{
	OceanId:  p.String("o-1234abcd"), // kept
	MaxCuont: p.Int(3),
}
args.EncryptionAtHost = p.BoolPtr(true)
_, err := spot.NewOceanNpVirtualNodeGroup(ctx, "a", args)`),
  ],
])('fixes a program with %s', async (_, file, text) => {
  expect(await alarms({ [file]: text })).toHaveLength(2);
  const after = await fixed({ [file]: text });
  expect(await alarms(after), after[file]).toEqual([]);
  expect(after[file]).toContain(' kept\n');
  expect(after[file]).toMatch(/preferred_?vm_?sizes/i);
  if (file === 'main.go') keepForGofmt(after[file]!);
  expect(await fixed({ [file]: text.replaceAll('\n', '\r\n') })).toEqual({
    [file]: after[file]!.replaceAll('\n', '\r\n'),
  });
});

itWithGofmt('wrote all that Go as gofmt would', expectKeptTextsFormatted);
