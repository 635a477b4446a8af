import { excerpt } from '../../model/words';
import { unaccented } from '../text';

const MAX_NAME_LENGTH = 63;
const MAX_PREFIX_LENGTH = 253;

/** Why Kubernetes refuses a label or taint key, as a clause that starts with "it" or "its". Undefined if it is valid. */
export function keyProblem(key: string): string | undefined {
  const parts = key.split('/');
  const [prefix = '', name = ''] = parts;
  if (key === '') return 'it is empty';
  if (parts.length === 1) return nameProblem(key, 'it');
  if (parts.length > 2) return 'it has more than one "/"';
  if (name === '') return 'it has no name after the "/"';
  return prefixProblem(prefix) ?? nameProblem(name, 'its name');
}

/** The same for a value, which may be empty. */
export function valueProblem(value: string): string | undefined {
  return value === '' ? undefined : nameProblem(value, 'it');
}

/** The domain before the "/" of a key, or "". */
export function prefixOf(key: string): string {
  return key.slice(0, Math.max(key.indexOf('/'), 0));
}

/** Kubernetes keeps its own domains, apart from two in which a kubelet may label its node. */
export function isReservedPrefix(prefix: string): boolean {
  return /(^|\.)(kubernetes|k8s)\.io$/.test(prefix) && !/(^|\.)(node|kubelet)\.kubernetes\.io$/.test(prefix);
}

/** The nearest valid key. Undefined if nothing of it can be kept. */
export function normalizeKey(key: string): string | undefined {
  const name = normalizeValue(key.slice(key.indexOf('/') + 1));
  if (name === '') return undefined;
  const parts = prefixOf(key).toLowerCase().slice(0, MAX_PREFIX_LENGTH).split('.');
  const prefix = parts
    .map((part) => trimSymbols(unaccented(part).replace(/[^a-z0-9-]+/g, '-')))
    .filter(Boolean)
    .join('.');
  return prefix === '' ? name : `${prefix}/${name}`;
}

/** The nearest valid value, which is empty if nothing of it can be kept. */
export function normalizeValue(value: string): string {
  const allowed = unaccented(value).replace(/[^\w.-]+/g, '-');
  return trimSymbols(allowed.replace(/^[_.-]+/, '').slice(0, MAX_NAME_LENGTH));
}

function nameProblem(name: string, subject: string): string | undefined {
  const stray = /[^\w.-]/u.exec(name)?.[0];
  if (stray !== undefined) {
    const shown = /\s/.test(stray) ? 'a space' : `"${excerpt(stray)}"`;
    return `${subject} has ${shown}, and may only have ASCII letters, digits, "-", "_" and "."`;
  }
  if (name.length > MAX_NAME_LENGTH) return `${subject} has ${name.length} characters, and may have ${MAX_NAME_LENGTH}`;
  return trimSymbols(name) === name ? undefined : `${subject} must start and end with a letter or digit`;
}

function prefixProblem(prefix: string): string | undefined {
  if (prefix.length > MAX_PREFIX_LENGTH) {
    return `its prefix has ${prefix.length} characters, and may have ${MAX_PREFIX_LENGTH}`;
  }
  const isDomain = prefix.split('.').every((part) => /^[a-z0-9-]+$/.test(part) && trimSymbols(part) === part);
  return isDomain ? undefined : 'its prefix must be a lower-case domain name, such as example.com';
}

function trimSymbols(text: string): string {
  return /[a-z0-9](.*[a-z0-9])?/i.exec(text)?.[0] ?? '';
}
