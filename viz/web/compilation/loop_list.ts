// The loops of a graph, the hottest first.

import { describeHeat, loopsIn, sampleCountOf } from '../analysis/heat';
import { describePosition } from '../analysis/places';
import type { Compilation } from '../model';
import type { Choices } from '../state';
import { button, html, plural, span } from '../ui/dom';
import { pane } from '../ui/panes';

export class LoopList {
  readonly element: HTMLElement;
  private readonly rows = html('div', { class: 'loop-list' });
  private readonly note = span('muted');

  constructor(
    private readonly store: Choices,
    idPrefix: string,
  ) {
    this.element = pane(`${idPrefix}loops`, 'Loops', this.rows, this.note);
  }

  show(compilation: Compilation, pass: number, selected: Set<number>): void {
    const loops = loopsIn(compilation, pass);
    const total = sampleCountOf(compilation);
    this.element.hidden = loops.length === 0;
    this.note.textContent = total ? `hottest first, of ${plural(total, 'sample')}` : 'no samples; deepest first';
    const rows = loops.map(({ head, block, depth, size, samples, ownSamples }) => {
      const inner = samples > ownSamples ? `; ${describeHeat(compilation, samples)} with its inner loops` : '';
      return button(
        {
          class: selected.has(head.id) ? 'selected' : '',
          style: `--heat:${total && (100 * ownSamples) / total}%`,
          title: `B${block}: ${plural(size, 'node')}, at depth ${depth}${inner}`,
        },
        () => this.store.select({ kind: 'nodes', ids: [head.id] }),
        span('place', describePosition(compilation, head)),
        span('muted', `B${block}`, depth > 1 && `, depth ${depth}`),
        ownSamples > 0 && html('b', {}, describeHeat(compilation, ownSamples)),
      );
    });
    this.rows.replaceChildren(...rows);
  }
}
