import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, context } from 'esbuild';
import { thirdPartyNotices } from './notices';

const NODE: BuildOptions = { platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] };

const BUNDLES: readonly BuildOptions[] = [
  {
    ...NODE,
    entryPoints: { cli: 'server/src/cli/main.ts' },
    // web-tree-sitter reads import.meta.url, which CommonJS lacks.
    define: { 'import.meta.url': '__url' },
    banner: { js: '#!/usr/bin/env node\nconst __url=require("node:url").pathToFileURL(__filename).href;' },
  },
  { ...NODE, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] },
  {
    target: 'chrome122',
    entryPoints: [
      { in: 'client/webview/main.ts', out: 'webview/panel' },
      { in: 'client/webview/styles/index.css', out: 'webview/panel' },
    ],
  },
];

const COMMON: BuildOptions = { outdir: 'dist', bundle: true, logLevel: 'warning' };

export async function buildBundles(): Promise<void> {
  const results = await Promise.all(
    BUNDLES.map((options) => build({ ...options, ...COMMON, minify: true, metafile: true })),
  );
  escapeWideCharacters('dist/cli.js');
  const outputs = results.flatMap(({ metafile }) => Object.values(metafile.outputs));
  // A development build's maps would otherwise be packed.
  for (const file of results.flatMap(({ metafile }) => Object.keys(metafile.outputs)))
    rmSync(`${file}.map`, { force: true });
  writeFileSync('dist/THIRD-PARTY-NOTICES.md', thirdPartyNotices(outputs.flatMap(({ inputs }) => Object.keys(inputs))));
}

/** With source maps and without minifying, for a debugger. With `watch`, each is built again when its source changes. */
export async function buildForDevelopment(watch: boolean): Promise<void> {
  const contexts = await Promise.all(
    BUNDLES.map((options) => context({ ...options, ...COMMON, sourcemap: true, logLevel: 'info' })),
  );
  await Promise.all(contexts.map((one) => (watch ? one.watch() : one.rebuild().finally(() => one.dispose()))));
}

/** esbuild leaves them in regular expressions, and one is enough to make V8 hold the whole source at two bytes each. */
function escapeWideCharacters(file: string): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}
