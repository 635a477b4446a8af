import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const INPUTS = ['server', 'client', 'schemas', 'scripts', 'docs/rules'];

/** Tests use the built schemas, and some run the built command line. */
export default function build() {
  const files = INPUTS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const builtAt = statSync('dist/cli.js', { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if ([...files, 'package.json', 'package-lock.json'].every((file) => statSync(file).mtimeMs < builtAt)) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
}
