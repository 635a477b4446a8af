import { encloses, type Span, spanKey } from './span';
import { mapChildren, type Scalar, secret, type UnknownValue, type Value, walk } from './value';

/** Shorter texts turn up inside others by chance. */
const MIN_PART_LENGTH = 4;
const MAX_COMPUTED_TEXTS = 100;

/** A scalar as a reader or the evaluator holds it. */
interface Made {
  readonly value: Scalar;
  readonly origin: Span;
  readonly computed?: boolean;
}

/**
 * The secrets that a source has in plain text. A literal that is a secret in one place is one wherever an alias or a
 * variable takes it. The same text written a second time is another value, and stays in view.
 */
export class PlainSecrets {
  readonly #origins = new Map<string, Span>();
  readonly #computedTexts: string[] = [];
  readonly #stretches = new Map<string, Span>();

  get size(): number {
    return this.#origins.size + this.#stretches.size;
  }

  /** Where they are written. */
  get spans(): Span[] {
    return [...this.#origins.values(), ...this.#stretches.values()];
  }

  add(made: Made): void {
    const { value, origin, computed } = made;
    if (value === '' || typeof value === 'boolean' || this.#origins.has(keyOf(made))) return;
    this.#origins.set(keyOf(made), origin);
    if (computed && typeof value === 'string' && this.#computedTexts.length < MAX_COMPUTED_TEXTS)
      this.#computedTexts.push(value);
  }

  /** Every value that is made in the span is a secret. */
  addStretch(span: Span): void {
    this.#stretches.set(spanKey(span), span);
  }

  addAllIn(value: Value): void {
    walk(value, (part) => part.kind === 'scalar' && this.add(part));
  }

  /** A text that makes up most of a computed secret counts too, as `word` does in `${word}!`. */
  has(made: Made): boolean {
    if (this.size === 0) return false;
    if (this.#origins.has(keyOf(made))) return true;
    const { value, origin } = made;
    for (const stretch of this.#stretches.values()) if (encloses(stretch, origin)) return true;
    if (typeof value !== 'string' || value.length < MIN_PART_LENGTH) return false;
    return this.#computedTexts.some((text) => value.length * 2 >= text.length && text.includes(value));
  }

  /** The value with each of these secrets in it hidden. */
  hideIn<T extends Value>(value: T): T | UnknownValue {
    if (this.size === 0 || value.kind === 'unknown') return value;
    if (value.kind === 'scalar') return this.has(value) ? hidden(value) : value;
    return mapChildren(value, (child) => this.hideIn(child));
  }

  /**
   * A literal may be used before it turns out to be a secret. So if `read` finds new secrets, it runs once more, and
   * then all that is computed from them is secret too.
   */
  readHiding<T>(read: () => T): T {
    const known = this.size;
    const first = read();
    return this.size === known ? first : read();
  }
}

/** A secret in the place of the value. */
export function hidden(value: Value): UnknownValue {
  const isScalar = value.kind === 'scalar' || (value.kind === 'unknown' && value.isScalar);
  return { ...secret(value.span), origin: value.origin, isScalar };
}

/** With the value, since all the parts of a parsed text, or the turns of a loop, have one origin. */
function keyOf({ value, origin }: Made): string {
  return `${spanKey(origin)} ${value}`;
}
