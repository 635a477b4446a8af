// Reads the settings files of other tools, such as `package.json`. Most runs need no parser but `JSON.parse`, so the
// others are loaded on first use, which in a synchronous core means `require`.
/* eslint-disable @typescript-eslint/no-require-imports */

/** JSON, with any comments and trailing commas. Of a broken file, it gives what can be read. */
export function parseJsonc(text: string): unknown {
  const tolerantly = (): unknown => (require('jsonc-parser') as typeof import('jsonc-parser')).parse(text);
  return unlessBroken(() => JSON.parse(text)) ?? unlessBroken(tolerantly);
}

/** Undefined for a broken file. */
export function parseToml(text: string): unknown {
  return unlessBroken(() => (require('smol-toml') as typeof import('smol-toml')).parse(text));
}

/** The keys and values of a map or a list. Anything else has none. */
export function pairsOf(data: unknown): [string, unknown][] {
  return typeof data === 'object' && data !== null ? Object.entries(data) : [];
}

/** The values at a path, in which `*` stands for every key or item. */
export function select(data: unknown, ...path: readonly string[]): unknown[] {
  const [step, ...rest] = path;
  if (step === undefined) return [data];
  return pairsOf(data).flatMap(([key, value]) => (step === '*' || step === key ? select(value, ...rest) : []));
}

export function selectStrings(data: unknown, ...path: readonly string[]): string[] {
  return select(data, ...path).filter((value) => typeof value === 'string');
}

function unlessBroken(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
