import { embedsSecret, isSecretKey, secretKeyIn, suggestsSecret } from '../model/secret-names';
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
  const inner = shape?.items ?? shape;
  if (value.kind === 'unknown') {
    // In `makeProfile("admin", "hunter2")`, any string may be the password.
    const mayHoldSecret = holdsSensitive(inner) && /["'`]/.test(value.text);
    if (mayHoldSecret) secrets?.addStretch(value.span);
    return mayHoldSecret || embedsSecret(value.text) ? hidden(value) : value;
  }
  if (value.kind === 'scalar') {
    // Text in the place of a block that has a secret may be that secret: `servicePrincipal: id:hunter2`.
    const mayBeSecret = typeof value.value === 'string' && (holdsSensitive(inner) || embedsSecret(value.value));
    return mayBeSecret ? hide(value, secrets) : value;
  }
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

/** A block with a sensitive field, or one that should name a Kubernetes Secret and may be given the secret itself. */
function holdsSensitive({ properties = {}, namesSecret = false }: Shape = {}): boolean {
  return namesSecret || Object.values(properties).some((field) => field.sensitive ?? field.namesSecret);
}

function hide(value: Value, secrets: PlainSecrets | undefined): Value {
  secrets?.addAllIn(value);
  return hidden(value);
}
