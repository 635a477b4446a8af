// Builds dist/: the command line (which is also the language server), the VS Code client, and their data.
import { buildBundles } from './build/bundles';
import { buildData } from './build/data';

buildData();
void buildBundles();
