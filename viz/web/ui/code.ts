// The parts of a line of code, wherever one is shown.

import { html, span } from './dom';
import { tokenize } from './tokens';
import type { TextLine } from './tokens';

/** In characters. */
export const GUTTER_WIDTH = 7;
/** A longer line, as in minified code, goes on in the next row. */
const MAX_ROW_LENGTH = 160;

export interface Row extends TextLine {
  /** The index of the line that starts in this row. */
  line?: number;
}

/** A row ends after a statement if it can, and else between words. */
export function rowsOf(lines: TextLine[]): Row[] {
  return lines.flatMap(({ text, offset }, line) => {
    const rows: Row[] = [];
    for (let start = 0; start < text.length || rows.length === 0; start += rows.at(-1)!.text.length) {
      const most = text.slice(start, start + MAX_ROW_LENGTH);
      const isLast = start + most.length === text.length;
      const piece = isLast ? most : (/^.{40,}[;{}]|^.{40,}[ ,(]|^.*[^\ud800-\udbff]/s.exec(most)?.[0] ?? most);
      rows.push({ text: piece, offset: offset + start, line: start ? undefined : line });
    }
    return rows;
  });
}

/** The share, from 0 to 1, is drawn as a bar behind the label. */
export function gutter(label: string, heat?: { share: number; title: string }): HTMLElement {
  if (!heat?.share) return span('gutter', label);
  return html(
    'span',
    { class: 'gutter hot', style: `--heat:${100 * Math.min(1, heat.share)}%`, title: heat.title },
    label,
  );
}

/** `decorate` gets each token with its offset and length. */
export function tokensOf(
  text: string,
  offset: number,
  decorate: (element: HTMLElement, offset: number, length: number) => void,
): HTMLElement[] {
  return tokenize(text).map((token) => {
    const element = span(token.kind, token.text);
    decorate(element, offset + token.column, token.text.length);
    return element;
  });
}

/** With the token at the offset `marked` as selected. */
export function tokensMarking(text: string, offset: number, marked: number): HTMLElement[] {
  return tokensOf(text, offset, (element, start, length) => {
    if (marked >= start && marked < start + length) element.classList.add('mark', 'selected');
  });
}
