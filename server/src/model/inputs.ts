import type { Grammar } from './host';

export type LanguageId = 'yaml' | Grammar;

/** What a file that declares pools is. */
export type InputKind = 'pool' | 'pulumi-yaml' | 'manifest' | Grammar;

export const SETTINGS_FILE = 'poolsense.yaml';

const EXTENSIONS: readonly (readonly [RegExp, LanguageId])[] = [
  [/\.(ya?ml|json)(\.(gotmpl|tmpl|tpl))?$/i, 'yaml'],
  [/(?<!\.d)\.[cm]?[jt]s$/, 'typescript'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
];

const SDK_IMPORTS: Record<Grammar, RegExp> = {
  typescript: /["']@pulumi\/(spotinst|azure|azure-native\w*|digitalocean|gcp|aws)["'/]/,
  python: /\b(import|from)\b[^\n]{0,200}?\bpulumi_(spotinst|azure|azure_native\w*|digitalocean|gcp|aws)\b/,
  go: /["`]github\.com\/pulumi\/pulumi-(spotinst|azure|azure-native(-sdk)?|digitalocean|gcp|aws)\//,
};

const POOL_TOKEN =
  /\btype["']?\s{0,9}:\s{0,99}["']?(spotinst|azure|azure-native|digitalocean|gcp|aws):[\w/:]{0,99}(OceanNp|KubernetesCluster|NodePool|NodeGroup|NodeTemplate|ManagedCluster|AgentPool|container(\/cluster)?:Cluster)/gi;
const POOL_API_VERSION = /\bapiVersion\\?["']?\s{0,9}:\s{0,99}\\?["']?containerservice\.azure(\.m)?\.upbound\.io\//g;

/** Also a kind that is still being typed, so that it can be completed. */
const POOL_KIND = /KubernetesCluster|^kind: {0,9}(K[a-z]{0,9})?\r?$/m;

/** By path alone: the editor's language id for a Helm file or a pool file is not `yaml`. */
export function languageOf(path: string): LanguageId | undefined {
  return EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];
}

export function isPoolFile(path: string): boolean {
  return /\.pool\.(ya?ml|json)$/i.test(path);
}

export function isProjectFile(path: string): boolean {
  return /(^|\/)Pulumi\.(ya?ml|json)$/.test(path);
}

export function isStackFile(path: string): boolean {
  return /(^|\/)Pulumi\.[^/]+\.(ya?ml|json)$/.test(path);
}

export function isSettingsFile(path: string): boolean {
  return path.endsWith(`/${SETTINGS_FILE}`);
}

/** A cheap look at the path and text. A file that gets no kind is at most a supporting file. */
export function recognize(path: string, text: string): InputKind | undefined {
  const language = languageOf(path);
  if (language === undefined) return undefined;
  if (language !== 'yaml') return SDK_IMPORTS[language].test(text) ? language : undefined;
  if (isPoolFile(path)) return 'pool';
  if (/(^|\/)Main\.(yaml|json)$/.test(path)) return 'pulumi-yaml';
  if (isProjectFile(path) && /^\W{0,9}(runtime\W{1,20}(name\W{1,9})?yaml|resources)\b/im.test(text))
    return 'pulumi-yaml';
  if (isOutsideComments(POOL_TOKEN, text) && /\bresources["']?\s*:/i.test(text)) return 'pulumi-yaml';
  return isOutsideComments(POOL_API_VERSION, text) && POOL_KIND.test(text) ? 'manifest' : undefined;
}

function isOutsideComments(pattern: RegExp, text: string): boolean {
  for (const { index } of text.matchAll(pattern)) {
    if (!/(^|\n)[ \t]*#[^\n]*$/.test(text.slice(Math.max(0, index - 200), index))) return true;
  }
  return false;
}
