import type { Cell, Place } from '../../server/src/protocol';
import { button, type Child, element } from './dom';
import { send } from './host';

/** Text that goes to a place in the source, if it has one. */
export function linkTo(place: Place | undefined, className: string, ...children: readonly Child[]): HTMLElement {
  if (!place) return element('span', { class: className }, ...children);
  const reveal = (): void => send({ type: 'reveal', place });
  return button({ class: `link ${className}`, title: `Go to ${place.label}` }, reveal, ...children);
}

export function valueOf({ kind, text, place }: Cell): HTMLElement {
  const isMarked = kind === 'unknown' || kind === 'secret';
  return linkTo(place, `value ${kind}`, isMarked && element('span', { class: 'tag' }, kind), text);
}

/** A long field name may wrap after a dot. */
export function fieldName(name: string): Child[] {
  return name.split(/(?<=\.)/).flatMap((part) => [part, element('wbr', {})]);
}
