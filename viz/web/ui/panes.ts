// Panes that fold away, in columns whose width the user can drag.

import { button, html } from './dom';
import { term } from './terms';

export function pane(id: string, title: string, body: HTMLElement, note?: HTMLElement): HTMLElement {
  const element = html('section', { id, class: `pane ${id.split('-').pop()!}-pane` });
  const fold = (): void => header.setAttribute('aria-expanded', String(!element.classList.toggle('folded')));
  const header = button({ class: 'pane-title', 'aria-expanded': 'true' }, fold, term(title), note);
  element.append(header, body);
  return element;
}

export function column(side: 'left' | 'right', panes: HTMLElement[]): HTMLElement {
  const handle = html('div', { class: 'handle' });
  const element = html('div', { class: `column ${side}` }, panes, handle);
  handle.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (handle.hasPointerCapture(pointerId))
      element.style.width = `${side === 'left' ? clientX : innerWidth - clientX}px`;
  });
  return element;
}
