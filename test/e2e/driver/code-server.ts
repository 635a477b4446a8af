// Runs code-server, which is VS Code as a web page, in headless Chromium. Both stay on the loopback address.
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { PATIENCE_MS } from '../suite/wait';
import { EDITOR_SETTINGS, type Sandbox, VSIX } from './sandbox';

const SERVER_FLAGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'password'],
  ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
];

const BROWSER_FLAGS = [
  ...['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync', '--no-proxy-server'],
  ...['--disable-background-networking', '--disable-component-update'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export interface Options {
  readonly settings?: object;
  /** Opens the workspace in Restricted Mode. */
  readonly isRestricted?: boolean;
  readonly viewport?: { width: number; height: number };
}

export interface CodeServer {
  /** Logged in, and still blank. */
  readonly page: Page;
  /** Opens the sandbox's workspace. The payload is the web's form of VS Code's command line. */
  open(payload?: Record<string, string>): Promise<void>;
  /** The URI by which the page knows a path. */
  remote(path: string): string;
  stop(): Promise<void>;
}

/** Starts the code-server that CODE_SERVER names, with the packaged extension installed. */
export async function startCodeServer(sandbox: Sandbox, options: Options = {}): Promise<CodeServer> {
  if (!process.env.CODE_SERVER) throw new Error('Set CODE_SERVER to the code-server executable.');
  const program = resolve(process.env.CODE_SERVER);
  const password = randomUUID();
  const env = environment(program, sandbox.root, password);
  const folders = install(program, sandbox, env, options);

  const trust = options.isRestricted ? [] : ['--disable-workspace-trust'];

  // In a group of its own, so that the extension host and the language server end with it.
  const server = spawn(program, [...SERVER_FLAGS, ...trust, ...folders], { env, detached: true, stdio: 'pipe' });
  const endServer = (): void => {
    if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.once('exit', endServer);
  let browser: Browser | undefined;
  const stop = async (): Promise<void> => {
    await browser?.close();
    process.off('exit', endServer);
    endServer();
    if (server.exitCode === null) await once(server, 'exit');
  };

  try {
    const host = await new Promise<string>((listening, failed) => {
      let log = '';
      const read = (data: Buffer): void => {
        log += data.toString();
        const address = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(log)?.[1];
        if (address) listening(address);
      };
      server.stdout.on('data', read);
      server.stderr.on('data', read);
      server.on('error', failed).on('exit', () => failed(new Error(`code-server ended:\n${log}`)));
    });
    browser = await chromium.launch({ executablePath: findChromium(), args: BROWSER_FLAGS });
    const context = await browser.newContext({
      viewport: options.viewport ?? { width: 1280, height: 800 },
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.request.post(`http://${host}/login`, { form: { password }, maxRedirects: 0 });
    const page = await context.newPage();
    const open = async (payload = {}): Promise<void> => {
      const query = { folder: sandbox.workspace, payload: JSON.stringify(Object.entries(payload)) };
      await page.goto(`http://${host}/?${new URLSearchParams(query).toString()}`);
    };
    return { page, open, remote: (path) => `vscode-remote://${host}${encodeURI(path)}`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Returns the flags that name the editor's folders. */
function install(program: string, sandbox: Sandbox, env: NodeJS.ProcessEnv, { settings }: Options): string[] {
  const folders = ['--user-data-dir', sandbox.userData, '--extensions-dir', sandbox.extensions];
  mkdirSync(join(sandbox.userData, 'User'), { recursive: true });
  writeFileSync(join(sandbox.userData, 'User/settings.json'), JSON.stringify({ ...EDITOR_SETTINGS, ...settings }));
  // The launcher splits its arguments at spaces, which the checkout's path may have.
  const vsix = join(sandbox.root, VSIX);
  copyFileSync(VSIX, vsix);
  execFileSync(program, ['--install-extension', vsix, ...folders], { env, stdio: 'pipe' });
  return folders;
}

function environment(program: string, home: string, password: string): NodeJS.ProcessEnv {
  return {
    ...process.env,
    // The launcher runs the first `node` that it finds.
    PATH: [dirname(program), process.env.PATH].join(delimiter),
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    XDG_RUNTIME_DIR: home,
    // The first would override --bind-addr; the second would hand over to the editor whose terminal this is.
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
}

function findChromium(): string {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Install Chromium, or set CHROMIUM to its executable.');
  return found;
}
