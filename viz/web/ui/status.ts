// Tells the user of long work and of what went wrong.

import { button, html, part, span } from './dom';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showMessage(kind: 'error' | 'notice', text: string): void {
  const message = html(
    'div',
    { class: `message ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    span('', text),
  );
  message.append(button({ 'aria-label': 'Dismiss' }, () => message.remove(), '×'));
  part('messages').append(message);
}

export function clearMessages(kind: 'error' | 'notice'): void {
  for (const message of part('messages').querySelectorAll(`.${kind}`)) message.remove();
}

/** Lets the browser paint the label before the work, which may block it, begins. */
export async function withProgress<Result>(label: string, work: () => Result | Promise<Result>): Promise<Result> {
  const note = html('div', { class: 'progress', role: 'status' }, label);
  part('progress').append(note);
  try {
    if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return await work();
  } finally {
    note.remove();
  }
}
