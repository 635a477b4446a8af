// Builds dist/: the command line (which is also the language server), the VS Code client, and their data.
// `--development` keeps the code readable and adds source maps. `--watch` does so too, and then follows changes.
import { buildBundles, buildForDevelopment } from './build/bundles';
import { buildData } from './build/data';

buildData();
const watch = process.argv.includes('--watch');
void (watch || process.argv.includes('--development') ? buildForDevelopment(watch) : buildBundles());
