import { execFileSync } from 'node:child_process';

/** Tests use the built schemas, and some run the built command line. */
export default function build() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
}
