import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies';
import { readDocuments } from '../../languages/yaml/documents';
import { type Files, readIfPossible } from '../../model/host';
import type { LanguageId } from '../../model/inputs';
import { stringAt } from '../../model/value';

export interface Detected {
  /** A version or a semver range. */
  readonly range: string;
  readonly installed: boolean;
}

interface Query {
  readonly files: Files;
  /** For `node_modules` and virtual environments, which may be links to anywhere. */
  readonly packages: Files;
  /** The file's folder and those above it. */
  readonly folders: readonly string[];
  readonly provider: string;
  /** The major that the import names. */
  readonly major?: number;
}

const VERSION = String.raw`(\d+\.\d+\.\d+)`;

/** Each asks what is installed, then what is locked, then what is declared. */
export const ECOSYSTEMS: Record<LanguageId, (query: Query) => Detected | undefined> = {
  typescript(query) {
    const name = `@pulumi/${query.provider}`;
    const [installed] = nearest(
      { ...query, files: query.packages },
      [`node_modules/${name}/package.json`],
      String.raw`"version"\s*:\s*"v?${VERSION}`,
    );
    if (installed) return { range: installed, installed: true };
    const [declared] = nearest(query, ['package.json'], String.raw`"${name}"\s*:\s*"([^"]*)"`);
    const locked = [
      ...nearest(
        query,
        ['package-lock.json', 'npm-shrinkwrap.json'],
        String.raw`${name}"\s*:\s*\{\s*"version"\s*:\s*"${VERSION}`,
      ),
      ...nearest(query, ['yarn.lock'], String.raw`^"?${name}@.*\s+version:? "?${VERSION}`),
      ...nearest(query, ['pnpm-lock.yaml', 'bun.lock'], `${name}[@/]${VERSION}`),
    ];
    const fitting = [...new Set(locked)].filter(
      (version) => !declared || declared === 'latest' || satisfies(version, declared),
    );
    return declaredAs(fitting.length === 1 ? fitting[0] : declared);
  },

  python(query) {
    const name = `pulumi[-_]${query.provider.replace('-', '[-_]')}`;
    const installed = sitePackages(query)
      .map((entry) => new RegExp(`^${name}-${VERSION}.*\\.dist-info$`).exec(entry)?.[1])
      .find(Boolean);
    if (installed) return { range: installed, installed: true };
    const [locked] = [
      ...nearest(query, ['uv.lock', 'poetry.lock', 'pdm.lock'], String.raw`^name = "${name}"\s+version = "${VERSION}`),
      ...nearest(query, ['Pipfile.lock'], String.raw`"${name}"\s*:\s*\{[^}]*?"version"\s*:\s*"==${VERSION}`),
    ];
    const [declared] = nearest(
      query,
      ['requirements.txt', 'pyproject.toml', 'Pipfile'],
      String.raw`(?:^[ \t]*|["'])${name}(?:\[\w*\])?[ \t]*(?:=[ \t]*"|\(|(?=[=<>~!]))([\d\s.,*=<>~!^]+)`,
    );
    return declaredAs(locked ?? (declared && fromPep440(declared)));
  },

  go(query) {
    const module = query.provider === 'azure-native' ? '(?:/sdk|-sdk/containerservice)' : '/sdk';
    const versions = nearest(
      query,
      ['go.mod'],
      String.raw`github\.com/pulumi/pulumi-${query.provider}${module}(?:/v\d+)? v${VERSION}`,
    );
    const range = versions.find((version) => query.major === undefined || Number.parseInt(version) === query.major);
    // Go's tools fetch what go.mod names by themselves.
    return range === undefined ? undefined : { range, installed: true };
  },

  yaml({ files, folders, provider }) {
    const path = folders
      .map((folder) => posix.join(folder, 'Pulumi.yaml'))
      .find((file) => readIfPossible(files, file) !== undefined);
    const text = path && readIfPossible(files, path);
    if (!text?.includes('packages')) return undefined;
    const root = readDocuments({ path: path ?? '', text }, 'pulumi')[0]?.root;
    return declaredAs(
      stringAt(root, 'packages', provider, 'version') ?? stringAt(root, 'packages', provider)?.split('@').at(-1),
    );
  },
};

function declaredAs(range: string | undefined): Detected | undefined {
  return range === undefined ? undefined : { range, installed: false };
}

/** What the pattern captures in the nearest of these files that it matches. */
function nearest({ files, folders }: Query, names: readonly string[], pattern: string): string[] {
  for (const path of folders.flatMap((folder) => names.map((name) => posix.join(folder, name)))) {
    const matches = [...(readIfPossible(files, path) ?? '').matchAll(new RegExp(pattern, 'gim'))];
    if (matches.length > 0) return matches.map(([, captured = '']) => captured);
  }
  return [];
}

function sitePackages({ packages: files, folders }: Query): string[] {
  const environments = folders.flatMap((folder) => ['venv', '.venv', 'env'].map((name) => posix.join(folder, name)));
  const environment = environments.find((folder) => readIfPossible(files, `${folder}/pyvenv.cfg`) !== undefined);
  if (environment === undefined) return [];
  const libraries = [
    `${environment}/Lib`,
    ...files.list(`${environment}/lib`).map(({ name }) => `${environment}/lib/${name}`),
  ];
  return libraries.flatMap((library) => files.list(`${library}/site-packages`).map(({ name }) => name));
}

function fromPep440(specifiers: string): string {
  const clauses = (specifiers.split(/[\r\n]/)[0] ?? '').replace(/[ \t]/g, '').split(',');
  return clauses
    .filter((clause) => !clause.startsWith('!='))
    .map((clause) =>
      clause
        .replace(/^==(\d+\.\d+)$/, '$1.0')
        .replace(/^==/, '')
        .replace(/^~=(?=\d+\.\d+$)/, '^')
        .replace('~=', '~'),
    )
    .join(' ');
}
