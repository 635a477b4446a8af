export const SETTINGS_FILE = 'poolsense.yaml';

export function isPoolFile(path: string): boolean {
  return /\.pool\.(ya?ml|json)$/i.test(path);
}

export function isSettingsFile(path: string): boolean {
  return path.endsWith(`/${SETTINGS_FILE}`);
}
