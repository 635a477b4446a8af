// Packs the built extension as poolsense.vsix.
import { statSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';

const VSIX = 'poolsense.vsix';
const MAX_BYTES = 3_000_000;

async function pack(): Promise<void> {
  await createVSIX({
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { size } = statSync(VSIX);
  if (size >= MAX_BYTES) throw new Error(`${VSIX} has ${size} bytes, but must stay under ${MAX_BYTES}.`);
}

void pack();
