import { build, type BuildOptions } from 'esbuild';

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
};

export async function buildBundles(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: ['server/src/cli/main.ts'],
    outfile: 'dist/cli.js',
    // web-tree-sitter reads import.meta.url, which CommonJS lacks.
    define: { 'import.meta.url': '__url' },
    banner: { js: '#!/usr/bin/env node\nconst __url=require("node:url").pathToFileURL(__filename).href;' },
  });
}
