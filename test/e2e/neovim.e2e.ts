import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createSandbox } from './driver/sandbox';
import { PATIENCE_MS } from './suite/wait';

const PRINT_RULES = `
vim.cmd.edit('pools/web.pool.yaml')
vim.wait(${PATIENCE_MS}, function() return #vim.diagnostic.get(0) > 0 end)
for _, diagnostic in ipairs(vim.diagnostic.get(0)) do io.write(diagnostic.code, '\\n') end
`;

it('shows a finding in Neovim, set up as the docs say', () => {
  const { root, workspace, remove } = createSandbox();
  onTestFinished(remove);
  const [, snippet] = /```lua\n([^`]+)```/.exec(readFileSync('docs/editor.md', 'utf8'))!;
  writeFileSync(join(root, 'init.lua'), snippet!);
  writeFileSync(join(root, 'print.lua'), PRINT_RULES);
  mkdirSync(join(root, 'bin'));
  writeFileSync(join(root, 'bin/poolsense'), `#!/bin/sh\nexec node '${resolve('dist/cli.js')}' "$@"\n`, {
    mode: 0o755,
  });

  const env = { ...process.env, PATH: [join(root, 'bin'), process.env.PATH].join(delimiter), XDG_STATE_HOME: root };
  const flags = ['--headless', '--clean', '-n', '-u', '../init.lua', '-l', '../print.lua'];
  const rules = execFileSync('nvim', flags, { cwd: workspace, env, encoding: 'utf8', timeout: 2 * PATIENCE_MS });
  expect(rules.split('\n')).toContain('aks/local-dns-needs-vcpus');
});
