import { posix } from 'node:path';
import { type Files, readIfPossible } from '../../../model/host';
import { ancestors, resolvePath } from '../../../model/paths';
import { stringAt, type Value, valueAt } from '../../../model/value';
import { readDocuments } from '../../yaml/documents';

const MAX_EXTENDS = 8;

/** Comments and trailing commas, which `tsconfig.json` allows. Strings are matched only to be kept. */
const NOT_JSON = [/("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, /("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])/g];

interface Mapping {
  readonly baseUrl?: string;
  readonly paths?: { readonly patterns: Value; readonly directory: string };
}

/** Where the `paths` and `baseUrl` of the nearest `tsconfig.json` look for a module. */
export function aliasedPaths(specifier: string, importer: string, files: Files): string[] {
  const config = ancestors(posix.dirname(importer))
    .map((directory) => posix.join(directory, 'tsconfig.json'))
    .find((file) => readIfPossible(files, file) !== undefined);
  const { baseUrl, paths } = config === undefined ? {} : mappingOf(config, files, 0);
  const patterns = paths?.patterns.kind === 'map' ? [...paths.patterns.entries] : [];
  const mapped = patterns
    .flatMap(([pattern, { value }]) => {
      const [prefix = '', suffix] = pattern.split('*');
      const matches =
        suffix === undefined ? specifier === prefix : specifier.startsWith(prefix) && specifier.endsWith(suffix);
      const rest = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
      return matches && value.kind === 'list' ? { prefix, rest, targets: value.items } : [];
    })
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .flatMap(({ rest, targets }) => targets.map((target) => (stringAt(target) ?? '').replace('*', () => rest)))
    .map((target) => resolvePath(baseUrl ?? paths?.directory ?? '', target));
  return baseUrl === undefined ? mapped : [...mapped, resolvePath(baseUrl, specifier)];
}

function mappingOf(path: string, files: Files, depth: number): Mapping {
  const directory = posix.dirname(path);
  const source = readIfPossible(files, path) ?? '';
  if (!/"(paths|baseUrl|extends)"/.test(source)) return {};
  const text = NOT_JSON.reduce((rest, pattern) => rest.replace(pattern, '$1'), source);
  const root = readDocuments({ path, text }, 'pulumi')[0]?.root;
  const parent = stringAt(root, 'extends');
  const inherited =
    parent?.startsWith('.') && depth < MAX_EXTENDS
      ? mappingOf(resolvePath(directory, parent.replace(/(\.json)?$/, '.json')), files, depth + 1)
      : {};
  const [baseUrl, patterns] = [
    stringAt(root, 'compilerOptions', 'baseUrl'),
    root && valueAt(root, ['compilerOptions', 'paths']),
  ];
  return {
    baseUrl: baseUrl === undefined ? inherited.baseUrl : resolvePath(directory, baseUrl),
    paths: patterns ? { patterns, directory } : inherited.paths,
  };
}
