import { posix } from 'node:path';
import { type Files, readIfPossible } from '../../../model/host';
import { ancestors, resolvePath } from '../../../model/paths';
import { pairsOf, parseJsonc, select, selectStrings } from '../../manifests';

const MAX_EXTENDS = 8;

interface Mapping {
  readonly baseUrl?: string;
  readonly paths?: { readonly patterns: unknown; readonly directory: string };
}

/** Where the `paths` and `baseUrl` of the nearest `tsconfig.json` look for a module. */
export function aliasedPaths(specifier: string, importer: string, files: Files): string[] {
  const config = ancestors(posix.dirname(importer))
    .map((directory) => posix.join(directory, 'tsconfig.json'))
    .find((file) => readIfPossible(files, file) !== undefined);
  const { baseUrl, paths } = config === undefined ? {} : mappingOf(config, files, 0);
  const mapped = pairsOf(paths?.patterns)
    .flatMap(([pattern, targets]) => {
      const [prefix = '', suffix] = pattern.split('*');
      const matches =
        suffix === undefined ? specifier === prefix : specifier.startsWith(prefix) && specifier.endsWith(suffix);
      const rest = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
      return matches ? { prefix, rest, targets: selectStrings(targets, '*') } : [];
    })
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .flatMap(({ rest, targets }) => targets.map((target) => target.replace('*', () => rest)))
    .map((target) => resolvePath(baseUrl ?? paths?.directory ?? '', target));
  return baseUrl === undefined ? mapped : [...mapped, resolvePath(baseUrl, specifier)];
}

function mappingOf(path: string, files: Files, depth: number): Mapping {
  const directory = posix.dirname(path);
  const source = readIfPossible(files, path) ?? '';
  if (!/"(paths|baseUrl|extends)"/.test(source)) return {};
  const config = parseJsonc(source);
  const [parent] = selectStrings(config, 'extends');
  const inherited =
    parent?.startsWith('.') && depth < MAX_EXTENDS
      ? mappingOf(resolvePath(directory, parent.replace(/(\.json)?$/, '.json')), files, depth + 1)
      : {};
  const [baseUrl] = selectStrings(config, 'compilerOptions', 'baseUrl');
  const [patterns] = select(config, 'compilerOptions', 'paths');
  return {
    baseUrl: baseUrl === undefined ? inherited.baseUrl : resolvePath(directory, baseUrl),
    paths: patterns ? { patterns, directory } : inherited.paths,
  };
}
