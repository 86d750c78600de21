// Keyboard shortcuts, and the dialog that lists them.

import { html, part } from './dom';

export interface Shortcut {
  keys: string[];
  /** In place of the keys' own names. */
  label?: string;
  meaning: string;
  run: (key: string) => void;
}

export function showHelp(shortcuts: Shortcut[]): void {
  const rows = shortcuts.map(({ keys, label, meaning }) =>
    html('tr', {}, html('th', {}, label ?? keys.join(' ')), html('td', {}, meaning)),
  );
  part('shortcuts').replaceChildren(...rows);
  (part('help') as HTMLDialogElement).showModal();
}

export function listenForKeys(shortcuts: () => Shortcut[]): void {
  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    // AltGr, which types brackets on many keyboards, may come as Ctrl and Alt together.
    if (event.metaKey || event.ctrlKey !== event.altKey || target.closest('dialog')) return;
    if (target.matches('input[type=search]')) {
      if (event.key !== 'Escape') return;
      // Some browsers would also empty the field.
      event.preventDefault();
      return target.blur();
    }
    if (target.matches('input, select') && event.key.startsWith('Arrow')) return;
    const shortcut = shortcuts().find(({ keys }) => keys.includes(event.key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(event.key);
  });
}
