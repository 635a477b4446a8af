import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';

const MAX_OUTPUT_BYTES = 2 ** 30;

/** These outrank the repository's own settings, which could otherwise name programs for git to run. */
const SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  // An older git ignores GIT_NO_LAZY_FETCH, and its `git fetch` may write to .git/config before it finds that no
  // protocol is allowed. Only `git fetch` reads this setting, and it stops at once on a value that is no boolean.
  'fetch.prune=no fetching',
];

const ENVIRONMENT = {
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  // It would make `git config` list other settings than those in force.
  GIT_CONFIG: undefined,
};

interface Options {
  readonly settings?: readonly string[];
  readonly maxBytes?: number;
}

/** The output of a git command, or undefined if it fails. Use only plumbing: `git diff`, for one, rewrites the index. */
export function git(directory: string, args: readonly string[], options: Options = {}): Buffer | undefined {
  const settings = [...SETTINGS, ...(options.settings ?? [])].flatMap((setting) => ['-c', setting]);
  const run = spawnSync('git', ['-C', directory, '--no-pager', ...settings, ...args], {
    // A program may be looked for in the working directory, where the repository could have its own `git`.
    cwd: dirname(process.execPath),
    env: { ...process.env, ...ENVIRONMENT },
    maxBuffer: options.maxBytes ?? MAX_OUTPUT_BYTES,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return run.status === 0 && !run.error ? run.stdout : undefined;
}

/** The records of a command that is given `-z`. */
export function records(directory: string, args: readonly string[], options?: Options): string[] | undefined {
  return git(directory, args, options)?.toString().split('\0').filter(Boolean);
}

/**
 * Settings that turn off every filter, for a command that looks at the work tree. Undefined if that can't be done for
 * certain, as for a filter named `a=b`, which `-c` can't spell.
 */
export function withoutFilters(directory: string): string[] | undefined {
  const keys = records(directory, ['config', '-z', '--list', '--name-only'])?.filter((key) =>
    key.startsWith('filter.'),
  );
  return keys?.every((key) => /^[\w.-]+$/.test(key)) ? keys.map((key) => `${key}=`) : undefined;
}
