// The shape transition trees, with a search, and with where each shape was made and the sites that saw it.

import { Canvas } from '../graph/canvas';
import { html, plural, span } from '../ui/dom';
import type { Child } from '../ui/dom';
import type { Shortcut } from '../ui/keys';
import { column, pane } from '../ui/panes';
import { withTerms } from '../ui/terms';
import { findingCard } from './findings';
import type { Links, Site } from './links';
import { describePlace } from './report';
import type { Place, Shape } from './report';
import { shapeScene } from './shape_tree';

const MAX_LISTED = 200;

/** A number finds the shape with that id; other text, those that have each of its words. */
function search(shapes: Shape[], query: string): Shape[] {
  const id = /^#?(\d+)$/.exec(query)?.[1];
  const words = query.toLowerCase().split(/[\s,{}]+/);
  return shapes.filter((shape) => {
    const text = `${shape.description} ${shape.step} ${describePlace(shape.origin)}`.toLowerCase();
    return id ? shape.id === Number(id) : words.every((word) => text.includes(word));
  });
}

export class ShapesView {
  readonly element: HTMLElement;
  private readonly canvas: Canvas;
  private readonly input = html('input', {
    id: 'shape-search',
    type: 'search',
    placeholder: 'Find a shape by class, property, id or the place that made it  /',
    'aria-label': 'Find a shape',
  });
  private readonly list = html('div', { class: 'inspector shape-list' });
  private readonly listNote = span('muted');
  private readonly listPane = pane('listed', 'List', this.list, this.listNote);
  private readonly details = html('div', { class: 'inspector' });
  /** They are drawn even if the tree would skip them. */
  private readonly wanted: Set<number>;
  private listed: Shape[] = [];
  private shownSite?: Site;
  private shownPick = '';

  constructor(private readonly links: Links) {
    this.wanted = new Set(links.report.findings.flatMap((finding) => finding.shapes));
    this.canvas = new Canvas('Shape transition trees', (id) => links.store.set({ shape: id ?? 0 }));
    this.canvas.name = 'shapes';
    this.input.addEventListener('input', () => this.show());
    this.input.addEventListener('keydown', ({ key, shiftKey }) => key === 'Enter' && this.walk(shiftKey ? -1 : 1));
    const trees = html(
      'section',
      { class: 'graph-pane' },
      html('div', { class: 'toolbar' }, html('div', { class: 'search' }, this.input)),
      html('div', { class: 'stage' }, this.canvas.element, this.canvas.controls()),
    );
    const side = column('right', [this.listPane, pane('shape', 'Shape', this.details)]);
    side.classList.add('broad');
    this.element = html('div', { class: 'columns' }, trees, side);
  }

  show(): void {
    const { report, store, shapes } = this.links;
    const [shape, site] = [shapes.get(store.state.shape), this.links.siteAt(store.state)];
    if (site && site !== this.shownSite) this.input.value = '';
    this.showList(site, shape);
    if (shape) this.wanted.add(shape.id);
    const isFirst = this.canvas.scene.sprites.length === 0;
    if (isFirst || (shape && !this.canvas.has(shape.id)))
      this.canvas.show(shapeScene(report.shapes, this.wanted), !isFirst);
    this.canvas.mark(new Set(shape && [shape.id]), new Set(this.listed.map(({ id }) => id)));
    const pick = `${store.state.shape} ${store.pickCount}`;
    if (shape && pick !== this.shownPick) this.canvas.reveal([shape.id]);
    const hint = report.shapes.length
      ? 'A shape leads to those that add a property to it. Select one to see where it was made and which sites saw it.'
      : 'The program made no shapes.';
    this.details.replaceChildren(
      html('div', {}, shape ? this.describe(shape) : html('p', { class: 'muted' }, withTerms(hint))),
    );
    [this.shownSite, this.shownPick] = [site, pick];
  }

  shortcuts(): Shortcut[] {
    return [
      { keys: ['k', 'j'], meaning: 'previous or next shape', run: (key) => this.walk(key === 'j' ? 1 : -1) },
      { keys: ['/'], meaning: 'find a shape; Enter goes to the next', run: () => this.input.select() },
      { keys: ['Escape'], meaning: 'select nothing', run: () => this.links.store.set({ shape: 0, offset: -1 }) },
      ...this.canvas.shortcuts(),
    ];
  }

  /** What the search found, or else the shapes of the site. */
  private showList(site?: Site, current?: Shape): void {
    const query = this.input.value.trim();
    this.listed = query ? search(this.links.report.shapes, query) : [...(site?.shapes ?? [])];
    this.listPane.hidden = !query && this.listed.length === 0;
    this.listNote.textContent = query
      ? `${this.listed.length} found`
      : `${plural(this.listed.length, 'shape')} at one site`;
    const items = this.listed.slice(0, MAX_LISTED).map((shape) => {
      const link = this.links.toShape(shape, site?.place);
      link.classList.toggle('current', shape === current);
      return html('li', {}, link);
    });
    const rest =
      this.listed.length > MAX_LISTED && html('li', { class: 'muted' }, `and ${this.listed.length - MAX_LISTED} more`);
    this.list.replaceChildren(html('div', {}, !query && site && this.place(site.place), html('ul', {}, items, rest)));
    this.list.querySelector('.current')?.scrollIntoView({ block: 'nearest' });
  }

  /** To the next or previous shape in the list, or without one in the picture. */
  private walk(direction: number): void {
    const { store } = this.links;
    const ids = (this.listPane.hidden ? this.canvas.scene.sprites : this.listed).flatMap(({ id }) => id ?? []);
    const current = ids.indexOf(store.state.shape);
    store.set({ shape: ids.at(current < 0 ? Math.min(0, direction) : (current + direction) % ids.length) ?? 0 });
  }

  private describe({ id, parent, step, description, origin, sites }: Shape): Child[] {
    const { links } = this;
    const section = (title: string, items: HTMLElement[]): Child =>
      items.length > 0 && html('section', { 'aria-label': title }, html('h3', {}, title), items);
    const findings = links.report.findings.filter(({ shapes }) => shapes.includes(id));
    const here = links.siteAt(links.store.state)?.findings ?? [];
    findings.sort((a, b) => Number(here.includes(b)) - Number(here.includes(a)));
    const before = links.shapes.get(parent);
    return [
      html('h2', {}, span('id', `#${id} `), description),
      before && html('p', {}, links.toShape(before, links.store.state, `#${parent}`), ' ', withTerms(step)),
      section('Made at', origin ? [this.place(origin)] : []),
      section(
        'Findings',
        findings.map((finding) => findingCard(finding, links, false)),
      ),
      section(
        'Seen at',
        sites.map((site) => this.place(site)),
      ),
    ];
  }

  private place(place: Place): HTMLElement {
    return html('p', {}, this.links.toPlace(place), this.links.excerpt(place));
  }
}
