import { remember, state } from './host';

export type Child = Node | string | false | undefined;

/** Strings become text nodes. Nothing in the panel is parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | undefined>>,
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) created.setAttribute(name, value);
  created.append(...children.filter((child) => child !== false && child !== undefined));
  return created;
}

export function button(
  attributes: Readonly<Record<string, string | undefined>>,
  onClick: () => void,
  ...children: readonly Child[]
): HTMLButtonElement {
  const created = element('button', attributes, ...children);
  created.addEventListener('click', onClick);
  return created;
}

/** A part of the panel that can be folded away. */
export function section(title: string, summary: string, ...children: readonly Child[]): HTMLElement {
  const heading = element('summary', {}, element('h2', {}, title), element('span', { class: 'dim' }, summary));
  const details = element('details', { id: title.toLowerCase() }, heading, ...children);
  details.open = !state().closedSections?.includes(title);
  details.addEventListener('toggle', () => {
    const others = state().closedSections?.filter((closed) => closed !== title) ?? [];
    remember({ closedSections: details.open ? others : [...others, title] });
  });
  return details;
}

const STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};

/** Makes a group of buttons one tab stop, with the arrow keys moving inside it. */
export function withArrowKeys<Group extends HTMLElement>(group: Group): Group {
  const buttons = [...group.querySelectorAll('button')];
  const makeStop = (stop: EventTarget | null | undefined): void => {
    for (const one of buttons) one.tabIndex = one === stop ? 0 : -1;
  };
  makeStop(buttons.find(({ ariaCurrent }) => ariaCurrent === 'true') ?? buttons[0]);
  group.addEventListener('focusin', ({ target }) => target instanceof HTMLButtonElement && makeStop(target));
  group.addEventListener('keydown', (event) => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = buttons.findIndex((one) => one === event.target) + step;
    buttons[Math.max(0, Math.min(next, buttons.length - 1))]?.focus();
  });
  return group;
}

export function formatNumber(number: number): string {
  return number.toLocaleString('en-US', { maximumFractionDigits: 2 });
}
