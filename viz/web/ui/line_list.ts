// A scrolling list of lines that draws only those in view, so its length costs nothing.

import type { Emphasis } from '../analysis/counterparts';
import { html } from './dom';

const LINE_HEIGHT = 18;
const SPARE_LINES = 20;

export interface Line {
  /** In characters. */
  width: number;
  draw(): HTMLElement;
  /** Present if the line has counterparts in other panes. */
  select?: () => void;
  emphasis?: () => Emphasis | undefined;
}

export class LineList {
  readonly element: HTMLElement;
  private readonly content = html('div', { class: 'lines' });
  private lines: Line[] = [];
  private cursor = -1;
  private firstDrawn = 0;
  private drawnRange = '';
  /** The selection was to be revealed while the list was hidden. */
  private owesReveal = false;

  constructor(label: string) {
    const attributes = { class: 'line-list scroller', tabindex: 0, role: 'region', 'aria-label': label };
    this.element = html('div', attributes, this.content);
    this.element.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => (this.owesReveal ? this.reveal() : this.draw())).observe(this.element);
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

  /** Draws afresh, and scrolls to the selection, or else to what is related. Gives the number of selected lines. */
  reveal(): number {
    const emphases = this.lines.map((line) => line.emphasis?.());
    const wanted = emphases.includes('selected') ? 'selected' : 'related';
    const marked = emphases.flatMap((emphasis, index) => (emphasis === wanted ? [index] : []));
    this.owesReveal = this.element.clientHeight === 0;
    if (marked.length && !marked.includes(this.cursor))
      this.cursor = marked.find((index) => this.isInView(index)) ?? marked[0]!;
    if (marked.length && !this.isInView(this.cursor)) this.scrollTo(this.cursor);
    this.drawnRange = '';
    this.draw();
    if (marked.length) this.scrollSideways(this.content.children[this.cursor - this.firstDrawn], wanted);
    return wanted === 'selected' ? marked.length : 0;
  }

  private isInView(index: number): boolean {
    const top = index * LINE_HEIGHT - this.element.scrollTop;
    return top >= 0 && top + LINE_HEIGHT <= this.element.clientHeight;
  }

  private scrollTo(index: number): void {
    this.element.scrollTop = LINE_HEIGHT * Math.round(index - this.element.clientHeight / 3 / LINE_HEIGHT);
  }

  /** To a marked word, or else to the start of the line. The gutter stays, and covers what is under it. */
  private scrollSideways(line: Element | undefined, emphasis: Emphasis): void {
    const gutter = line?.querySelector('.gutter')?.getBoundingClientRect();
    const marks = [...(line?.querySelectorAll(`.${emphasis}`) ?? [])].map((mark) => mark.getBoundingClientRect());
    if (!gutter || !marks[0]) return void (this.element.scrollLeft = 0);
    const right = this.element.getBoundingClientRect().left + this.element.clientWidth;
    if (marks.some((mark) => mark.left >= gutter.right && mark.right <= right)) return;
    const room = Math.max(0, right - gutter.right - marks[0].width);
    this.element.scrollLeft += marks[0].left - gutter.right - room / 2;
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
    if (this.drawnRange === `${first} ${count}`) return;
    [this.firstDrawn, this.drawnRange] = [first, `${first} ${count}`];
    this.content.style.paddingTop = `${first * LINE_HEIGHT}px`;
    const drawn = this.lines.slice(first, first + count).map((line, index) => {
      const element = line.draw();
      element.classList.toggle('linked', line.select !== undefined);
      element.addEventListener('click', (event) => {
        // A drag that marks text for copying ends in a click too.
        if (getSelection()?.isCollapsed === false) return;
        this.cursor = first + index;
        if (!event.defaultPrevented) line.select?.();
      });
      return element;
    });
    this.content.replaceChildren(...drawn);
  }
}
