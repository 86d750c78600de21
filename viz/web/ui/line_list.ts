// A scrolling list of lines that draws only those in view, so its length costs nothing.

import { html } from './dom';

const LINE_HEIGHT = 18;
const SPARE_LINES = 20;

export interface Line {
  /** In characters. */
  width: number;
  draw(): HTMLElement;
  /** Present if the line has counterparts in other panes. */
  select?: () => void;
  isSelected?: () => boolean;
}

export class LineList {
  readonly element: HTMLElement;
  private readonly content = html('div', { class: 'lines' });
  private lines: Line[] = [];
  private cursor = -1;

  constructor(label: string) {
    this.element = html('div', { class: 'line-list', tabindex: 0, role: 'region', 'aria-label': label }, this.content);
    this.element.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.element.addEventListener('keydown', (event) => {
      if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
      event.preventDefault();
      event.stopPropagation();
      this.step(event.key === 'ArrowDown' ? 1 : -1);
    });
  }

  show(lines: Line[]): void {
    this.lines = lines;
    this.cursor = -1;
    this.content.style.height = `${lines.length * LINE_HEIGHT}px`;
    this.content.style.width = `${lines.reduce((width, line) => Math.max(width, line.width), 0) + 2}ch`;
    this.element.scrollTo(0, 0);
  }

  /** Draws afresh, and scrolls to the selection unless some of it is in view. Gives the number of selected lines. */
  reveal(): number {
    const selected = this.lines.flatMap((line, index) => (line.isSelected?.() ? [index] : []));
    if (selected.length && !selected.includes(this.cursor)) this.cursor = selected[0]!;
    if (selected.length && !selected.some((index) => this.isInView(index))) this.scrollTo(this.cursor);
    this.draw();
    return selected.length;
  }

  private isInView(index: number): boolean {
    const top = index * LINE_HEIGHT - this.element.scrollTop;
    return top >= 0 && top + LINE_HEIGHT <= this.element.clientHeight;
  }

  private scrollTo(index: number): void {
    this.element.scrollTop = LINE_HEIGHT * Math.round(index - this.element.clientHeight / 3 / LINE_HEIGHT);
  }

  private step(direction: number): void {
    for (let index = this.cursor + direction; this.lines[index]; index += direction) {
      const { select } = this.lines[index]!;
      if (!select) continue;
      this.cursor = index;
      if (!this.isInView(index)) this.scrollTo(index);
      return select();
    }
  }

  private draw(): void {
    const first = Math.max(0, Math.floor(this.element.scrollTop / LINE_HEIGHT) - SPARE_LINES);
    const count = Math.ceil(this.element.clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES;
    this.content.style.paddingTop = `${first * LINE_HEIGHT}px`;
    const drawn = this.lines.slice(first, first + count).map((line, index) => {
      const element = line.draw();
      element.classList.toggle('linked', line.select !== undefined);
      element.addEventListener('click', () => {
        // A drag that marks text for copying ends in a click too.
        if (getSelection()?.isCollapsed === false) return;
        this.cursor = first + index;
        line.select?.();
      });
      return element;
    });
    this.content.replaceChildren(...drawn);
  }
}
