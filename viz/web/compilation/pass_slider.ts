// Steps through the passes. Above the slider, a bar for each pass shows how much it changed.

import { changesIn } from '../analysis/diff';
import type { Change } from '../analysis/diff';
import type { Compilation } from '../model';
import { meaningOfPass } from '../read/rules';
import type { Choices } from '../state';
import { button, duration, html, plural, span } from '../ui/dom';

function countChanges(changes: Map<number, Change>): Record<Change, number> {
  const counts = { added: 0, removed: 0, changed: 0 };
  for (const change of changes.values()) counts[change]++;
  return counts;
}

export class PassSlider {
  readonly element: HTMLElement;
  private readonly bars = html('div', { class: 'pass-bars' });
  private readonly slider = html('input', { class: 'pass-slider', type: 'range', min: 0, 'aria-label': 'Pass' });
  private readonly menu = html('select', { class: 'pass-menu', 'aria-label': 'Pass' });
  private readonly summary = html('span', { class: 'pass-summary' });
  private compilation?: Compilation;

  constructor(
    private readonly store: Choices,
    idPrefix: string,
  ) {
    for (const element of [this.slider, this.menu, this.summary]) element.id = idPrefix + element.className;
    let isDragging = false;
    this.slider.addEventListener('input', () => {
      store.set({ pass: this.slider.valueAsNumber }, isDragging);
      isDragging = true;
    });
    this.slider.addEventListener('change', () => (isDragging = false));
    this.menu.addEventListener('change', () => store.set({ pass: this.menu.selectedIndex }));
    this.element = html(
      'div',
      { class: 'passes' },
      button(
        { title: 'The previous pass that changed something ( [ )', 'aria-label': 'Previous pass' },
        () => this.step(-1),
        '‹',
      ),
      this.menu,
      button(
        { title: 'The next pass that changed something ( ] )', 'aria-label': 'Next pass' },
        () => this.step(1),
        '›',
      ),
      html('div', { class: 'pass-track' }, this.bars, this.slider),
      this.summary,
    );
  }

  show(compilation: Compilation, index: number): void {
    if (compilation !== this.compilation) this.list(compilation);
    this.slider.valueAsNumber = this.menu.selectedIndex = index;
    [...this.bars.children].forEach((bar, other) => bar.classList.toggle('current', other === index));
    const { nodes, milliseconds } = compilation.passes[index]!;
    const { added, removed, changed } = countChanges(changesIn(compilation)[index]!);
    this.summary.replaceChildren(
      span('added', added > 0 && `+${added}`),
      span('removed', removed > 0 && `−${removed}`),
      span('changed', changed > 0 && `~${changed}`),
      span('muted', plural(nodes.size, 'node'), milliseconds !== undefined && `, ${duration(milliseconds)}`),
    );
  }

  /** Skips the passes that changed nothing. */
  step(direction: number): void {
    const changes = changesIn(this.compilation!);
    let pass = this.menu.selectedIndex + direction;
    while (changes[pass]?.size === 0 && changes[pass + direction]) pass += direction;
    if (changes[pass]) this.store.set({ pass });
  }

  private list(compilation: Compilation): void {
    this.compilation = compilation;
    const changes = changesIn(compilation);
    const most = Math.max(1, ...changes.map((pass) => pass.size));
    const names = compilation.passes.map(({ name }, index) =>
      index && changes[index + 1] && !changes[index]!.size ? `${name} (no change)` : name,
    );
    this.slider.max = String(names.length - 1);
    this.slider.style.marginInline = `calc(${50 / names.length}% - 6px)`;
    this.menu.replaceChildren(...names.map((name) => html('option', {}, name)));
    this.bars.replaceChildren(
      ...names.map((name, pass) => {
        const parts = Object.entries(countChanges(changes[pass]!)).map(([change, count]) =>
          html('i', { class: change, style: `flex:${count}` }),
        );
        const bar = html('span', { style: `height:${100 * Math.sqrt(changes[pass]!.size / most)}%` }, parts);
        return button(
          { title: [name, meaningOfPass(compilation.passes[pass]!.name)].filter(Boolean).join(': '), tabindex: -1 },
          () => this.store.set({ pass }),
          bar,
        );
      }),
    );
  }
}
