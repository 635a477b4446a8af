/** A kind of value that Kubernetes components take as a string with a unit. */
export interface QuantityKind {
  /** To follow "must be". */
  readonly note: string;
  /** The value in the measure's base unit. Undefined if it is malformed. */
  parse(text: string): number | undefined;
}

const SECONDS: Readonly<Record<string, number>> = { ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const PREFIXES = 'KMGT';
const MAX_TEXT_LENGTH = 64;

/** Go's form: `300ms`, `1m30s`. */
export const DURATION: QuantityKind = {
  note: 'a duration',
  parse(text) {
    if (text.length > MAX_TEXT_LENGTH) return undefined;
    const unsigned = text.replace(/^\+/, '').replace(/[µμ]s/g, 'us');
    if (unsigned === '0') return 0;
    const parts = [...unsigned.matchAll(/(\d+(?:\.\d*)?|\.\d+)(ns|us|ms|s|m|h)/g)];
    if (parts.length === 0 || parts.map(([part]) => part).join('') !== unsigned) return undefined;
    return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 0), 0);
  },
};

/** Kubernetes' form: `100Mi`, `1G`. */
export const SIZE: QuantityKind = {
  note: 'a size',
  parse(text) {
    const [, amount, prefix, binary] = /^(\d+(?:\.\d+)?)(?:([kKMGT])(i?))?$/.exec(text) ?? [];
    const power = prefix ? PREFIXES.indexOf(prefix.toUpperCase()) + 1 : 0;
    return amount ? Number(amount) * (binary ? 1024 : 1000) ** power : undefined;
  },
};

export const PERCENTAGE: QuantityKind = {
  note: 'a percentage',
  parse: (text) => (/^\d+(\.\d+)?%$/.test(text) ? Number.parseFloat(text) : undefined),
};
