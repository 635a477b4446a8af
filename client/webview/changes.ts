import type { ChangeList, ChangeRow } from '../../server/src/protocol';
import { element, section, withArrowKeys } from './dom';
import { fieldName, linkTo } from './values';

export function changesSection({ base, rows }: ChangeList, allStacks: readonly string[]): HTMLElement {
  const list = element('ul', { class: 'changes' }, ...rows.map((row) => changeRow(row, allStacks)));
  return section('Changes', `against ${base} in git, not what is deployed`, withArrowKeys(list));
}

function changeRow(row: ChangeRow, allStacks: readonly string[]): HTMLElement {
  const { field, before, after, effect, isDisruptive, place, stacks } = row;
  const isInSome = stacks.length > 0 && stacks.length < allStacks.length;
  return element(
    'li',
    { class: isDisruptive ? 'disruptive' : undefined },
    isInSome && element('span', { class: 'origin' }, stacks.join(', ')),
    element(
      'div',
      { class: 'edit' },
      linkTo(place, 'key', ...fieldName(field)),
      element(
        'span',
        {},
        element('del', {}, before),
        element('span', { class: 'dim' }, ' → '),
        element('ins', {}, after),
      ),
    ),
    element('p', { class: isDisruptive ? undefined : 'dim' }, effect),
  );
}
