import type { Insertion } from '../../languages/editor';
import type { Span } from '../../model/span';

export interface Completion extends Insertion {
  readonly label: string;
  readonly kind: 'type' | 'field' | 'value' | 'snippet';
  /** A few words beside the label. */
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
}

export interface Completions {
  /** The text that an item takes the place of. */
  readonly replace: Span;
  /** Best first. */
  readonly items: readonly Completion[];
}
