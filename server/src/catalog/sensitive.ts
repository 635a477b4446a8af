import { embedsSecret, isSecretKey, mentionsSecret, secretKeyIn, suggestsSecret } from '../model/secret-names';
import { hidden, type PlainSecrets } from '../model/secrets';
import type { Entry, Value } from '../model/value';
import { nearMiss } from '../model/words';
import { propertyOf, type Shape, valuesOf } from './shape';

/**
 * Makes a secret of each sensitive field, and of what a slip has kept from being one. Where the schema has no such
 * key, its name or its block decides. The plain text that is hidden is added to `secrets`.
 */
export function hideSensitive(value: Value, shape: Shape | undefined, secrets?: PlainSecrets): Value {
  if (shape?.sensitive) return hide(value, secrets);
  if (value.kind === 'unknown') return embedsSecret(value.text) ? hidden(value) : value;
  if (value.kind === 'scalar') {
    if (typeof value.value !== 'string') return value;
    // A block whose only entry has lost its colon is a text: `secret hunter2`.
    const isBrokenBlock = holdsSensitive(shape) && mentionsSecret(value.value);
    return isBrokenBlock || embedsSecret(value.value) ? hide(value, secrets) : value;
  }
  const inner = shape?.items ?? shape;
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => hideSensitive(item, inner, secrets)) };
  const entries = new Map<string, Entry>();
  for (const [key, entry] of value.entries) {
    const garbled = propertyOf(inner, key) ? undefined : secretKeyIn(key);
    // The rest of such a key may be the secret. What stands for it is far from any field, so no rename drops it.
    if (garbled) entries.set(`${garbled} (and hidden text)`, { ...entry, value: hide(entry.value, secrets) });
    else entries.set(key, { ...entry, value: hideUnder(key, entry.value, inner, secrets) });
  }
  return { ...value, entries };
}

function hideUnder(key: string, value: Value, parent: Shape | undefined, secrets?: PlainSecrets): Value {
  const field = propertyOf(parent, key);
  if (field) return hideSensitive(value, field, secrets);
  if (isSecretKey(key)) return hide(value, secrets);
  // Tags and labels have any keys, and their values are checked.
  if (valuesOf(parent)) return hideSensitive(value, valuesOf(parent), secrets);
  const meant = propertyOf(parent, nearMiss(key, Object.keys(parent?.properties ?? {})) ?? '');
  const isFlag = value.kind === 'scalar' && typeof value.value === 'boolean';
  const isSuspect = !meant && !isFlag && value.kind !== 'map' && (suggestsSecret(key) || holdsSensitive(parent));
  return isSuspect ? hide(value, secrets) : hideSensitive(value, meant, secrets);
}

function holdsSensitive(shape: Shape | undefined): boolean {
  return Object.values(shape?.properties ?? {}).some(({ sensitive }) => sensitive);
}

function hide(value: Value, secrets: PlainSecrets | undefined): Value {
  secrets?.addAllIn(value);
  return hidden(value);
}
