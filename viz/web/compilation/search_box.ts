// Finds nodes as the user types, and lists them with what became of each.

import { allNodesOf, fateOf, livesIn, passShowing } from '../analysis/history';
import { describePosition } from '../analysis/places';
import { search } from '../analysis/search';
import type { Compilation } from '../model';
import type { Choices } from '../state';
import { button, html, shorten, span } from '../ui/dom';

const MAX_LISTED = 200;

export class SearchBox {
  readonly element: HTMLElement;
  readonly input = html('input', {
    type: 'search',
    placeholder: 'Find  /',
    title: 'Find nodes of any pass by id, op, type, inlined function or rule',
    'aria-label': 'Find a node',
  });
  /** In the order in which they were listed, which stays while Enter goes from one pass to another. */
  matches: number[] = [];
  private readonly count = html('span', { class: 'muted', role: 'status' });
  private readonly results = html('div', { class: 'results', hidden: true });
  private shown?: { compilation: Compilation; pass: number };

  constructor(
    private readonly store: Choices,
    idPrefix: string,
    onChange: () => void,
  ) {
    [this.input.id, this.count.id] = [`${idPrefix}search`, `${idPrefix}match-count`];
    this.element = html('div', { class: 'search' }, this.input, this.count, this.results);
    for (const type of ['input', 'click']) {
      this.input.addEventListener(type, () => {
        this.find();
        this.list();
        onChange();
      });
    }
    this.input.addEventListener('keydown', ({ key, shiftKey }) => key === 'Enter' && this.step(shiftKey ? -1 : 1));
    this.input.addEventListener('blur', () => (this.results.hidden = true));
    // So that the input keeps the focus, and the list stays for the click.
    this.results.addEventListener('mousedown', (event) => event.preventDefault());
  }

  show(compilation: Compilation, pass: number): void {
    const isNew = compilation !== this.shown?.compilation;
    this.shown = { compilation, pass };
    if (isNew) this.find();
  }

  clear(): void {
    this.input.value = '';
    this.find();
  }

  private find(): void {
    this.matches = search(this.shown!.compilation, this.shown!.pass, this.input.value);
    this.count.textContent = this.input.value.trim() && `${this.matches.length} found`;
  }

  private list(): void {
    const rows = this.matches.slice(0, MAX_LISTED).map((id) => this.row(id));
    const rest = this.matches.length - rows.length;
    this.results.replaceChildren(...rows, rest ? span('muted', `and ${rest} more`) : '');
    this.results.hidden = rows.length === 0;
  }

  private row(id: number): HTMLElement {
    const { compilation, pass } = this.shown!;
    const node = allNodesOf(compilation).get(id)!;
    const [{ first }, fate] = [livesIn(compilation).get(id)!, fateOf(compilation, id)];
    const remover = fate && [compilation.passes[fate.pass]!.name, fate.rewrite?.rule].filter(Boolean).join(': ');
    const choose = (): void => {
      this.go(id);
      this.input.blur();
    };
    return button(
      { class: node.category },
      choose,
      span('node-link', span('id', `#${id} `), shorten(node.label, 36)),
      span('muted', describePosition(compilation, node)),
      first > pass && span('made', `made by ${compilation.passes[first]!.name}`),
      remover && span('fate', `removed by ${remover}`),
    );
  }

  private step(direction: number): void {
    const current = this.matches.indexOf(Number(this.store.state.select || NaN));
    const next = this.matches.at(current < 0 ? Math.min(0, direction) : (current + direction) % this.matches.length);
    if (next !== undefined) this.go(next);
    this.results.hidden = true;
  }

  private go(id: number): void {
    const { compilation, pass: current } = this.shown!;
    const pass = passShowing(compilation, id, current);
    const isRemoved = !compilation.passes[pass]!.nodes.has(id);
    this.store.set({ select: String(id), ...(pass !== current && { pass }), ...(isRemoved && { changes: true }) });
  }
}
