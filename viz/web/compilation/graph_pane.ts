// The graph with its toolbar: the two views, what to show, search and focus.

import type { Counterparts } from '../analysis/counterparts';
import { usesIn } from '../analysis/flow';
import { passShowing } from '../analysis/history';
import { Canvas } from '../graph/canvas';
import { Scenes } from '../graph/scenes';
import { isHiddenKind } from '../graph/shown_graph';
import type { Compilation, Pass } from '../model';
import type { Choices, State } from '../state';
import { button, html, span } from '../ui/dom';
import { term } from '../ui/terms';
import { SearchBox } from './search_box';

const TOGGLES = {
  changes: ['Changes', 'Mark what this pass added, removed and changed (d)'],
  types: ['Types', 'Show inferred types (t)'],
  states: ['States', 'Show frame states (s)'],
  constants: ['Constants', 'Show constants as nodes, not inside their users (c)'],
} as const;

export class GraphPane {
  readonly element: HTMLElement;
  readonly canvas: Canvas;
  readonly search: SearchBox;
  private readonly absence = html('div', { class: 'absence', role: 'status' });
  private readonly legend = html(
    'div',
    { class: 'legend' },
    ['control', 'effect', 'value', 'state'].map((kind) => span(`edge-kind ${kind}`, term(kind, `${kind} edge`))),
  );
  private readonly switches = new Map<HTMLElement, (state: State) => boolean>();
  private scenes?: Scenes;
  private pass?: Pass;
  private selected: number[] = [];
  private related: number[] = [];
  private shown?: State;

  constructor(
    private readonly store: Choices,
    idPrefix: string,
  ) {
    this.canvas = new Canvas('Graph', (id, isAdding) => {
      store.select({ kind: 'nodes', ids: id === undefined ? [] : isAdding ? [...this.selected, id] : [id] });
    });
    this.search = new SearchBox(store, idPrefix, () => this.markSelection());
    const views = Object.entries({ blocks: 'Blocks', sea: 'Sea' }).map(([graph, label]) =>
      this.makeSwitch(
        label,
        'Scheduled blocks or the sea of nodes (g)',
        (state) => state.graph === graph,
        () => store.set({ graph }),
      ),
    );
    const toggles = (Object.keys(TOGGLES) as (keyof typeof TOGGLES)[]).map((name) =>
      this.makeSwitch(
        TOGGLES[name][0],
        TOGGLES[name][1],
        (state) => state[name],
        () => this.toggle(name),
      ),
    );
    const focus = this.makeSwitch(
      'Focus',
      "Show only the selection's neighbourhood (f; 1 to 9 set its radius)",
      (state) => state.focus > 0,
      () => this.toggleFocus(),
    );
    this.element = html(
      'section',
      { id: `${idPrefix}graph-pane`, class: 'graph-pane' },
      html(
        'div',
        { class: 'toolbar' },
        html('div', { class: 'segmented' }, views),
        html('div', { class: 'segmented' }, toggles),
        focus,
        this.search.element,
      ),
      html('div', { class: 'stage' }, this.canvas.element, this.legend, this.absence, this.canvas.controls()),
    );
  }

  async show(
    compilation: Compilation,
    passIndex: number,
    counterparts: Counterparts,
    isNewSelection: boolean,
  ): Promise<void> {
    const { state } = this.store;
    for (const [element, isOn] of this.switches) element.setAttribute('aria-pressed', String(isOn(state)));
    this.legend.hidden = state.graph !== 'sea';
    const isSameCompilation = this.scenes?.compilation === compilation;
    if (!this.scenes || !isSameCompilation) this.scenes = new Scenes(compilation);
    this.pass = compilation.passes[passIndex]!;
    this.canvas.name = `${compilation.name}-${this.pass.name}`;
    this.search.show(compilation, passIndex);
    // A node that this pass removed is still drawn, struck out.
    const removed = [...counterparts.nodes].filter((id) => compilation.passes[passIndex - 1]?.nodes.has(id));
    const present = [...counterparts.nodesIn(passIndex)];
    this.selected = [
      ...new Set([...(counterparts.nodes.size === 1 ? [...removed, ...present] : [...present, ...removed])]),
    ];
    this.related = present.length ? [] : counterparts.replacementsIn(passIndex);

    const { changes, types, states, constants, focus } = state;
    const nodes = this.selected.map(
      (id) => this.pass!.nodes.get(id) ?? compilation.passes[passIndex - 1]!.nodes.get(id)!,
    );
    const scene = await this.scenes.get(state.graph === 'sea' ? 'sea' : 'blocks', {
      ...{ pass: passIndex, changes, types, states, constants },
      forced: nodes.every((node) => isHiddenKind(node, state)) ? this.selected : [],
      focus: focus && counterparts.nodes.size ? { centre: [...counterparts.nodes], radius: focus } : undefined,
    });

    const isSameFraming = isSameCompilation && this.shown?.graph === state.graph && this.shown.focus === focus;
    const isNewScene = scene !== this.canvas.scene;
    this.markSelection();
    if (isNewScene) this.canvas.show(scene, isSameFraming);
    const drawn = this.selected.filter((id) => this.canvas.has(id));
    if (isNewScene || isNewSelection) this.canvas.reveal(drawn.length ? drawn : this.related);
    this.tellAbsence(compilation, passIndex, drawn.length ? [] : [...counterparts.nodes]);
    this.shown = state;
  }

  toggle(name: keyof typeof TOGGLES): void {
    this.store.set({ [name]: !this.store.state[name] });
  }

  toggleFocus(): void {
    this.store.set({ focus: this.store.state.focus ? 0 : 2 });
  }

  selectNothing(): void {
    this.search.clear();
    this.store.set({ select: '', focus: 0 });
  }

  /** To the next or previous node in the order of the schedule. */
  walk(direction: number): void {
    const ids = this.canvas.scene.sprites.flatMap((sprite) => sprite.id ?? []);
    const current = ids.findIndex((id) => this.selected.includes(id));
    const next = ids.at(current < 0 ? Math.min(0, direction) : (current + direction) % ids.length);
    if (next !== undefined) this.store.select({ kind: 'nodes', ids: [next] });
  }

  selectNeighbours(side: 'inputs' | 'uses'): void {
    const nodes = this.pass!.nodes;
    const edges = this.selected.flatMap(
      (id) => (side === 'inputs' ? nodes.get(id)?.inputs : usesIn(nodes).get(id)) ?? [],
    );
    const ids = edges.filter((edge) => edge.kind !== 'state' || this.store.state.states).map((edge) => edge.node);
    if (ids.length) this.store.select({ kind: 'nodes', ids: [...new Set(ids)] });
  }

  private makeSwitch(label: string, title: string, isOn: (state: State) => boolean, onClick: () => void): HTMLElement {
    const element = button({ title }, onClick, label);
    this.switches.set(element, isOn);
    return element;
  }

  /** Says where selected nodes are to be seen, if the picture has none of them. */
  private tellAbsence(compilation: Compilation, passIndex: number, ids: number[]): void {
    this.absence.hidden = ids.length === 0;
    if (this.absence.hidden) return;
    const passes = ids.map((id) => passShowing(compilation, id, passIndex));
    const pass = passes.reduce((a, b) => (Math.abs(b - passIndex) < Math.abs(a - passIndex) ? b : a));
    const name = compilation.passes[pass]!.name;
    this.absence.replaceChildren(
      pass > passIndex ? 'The selection is made later, by ' : 'The selection was removed by ',
      button({ class: 'link' }, () => this.store.set({ pass, changes: true }), name),
    );
  }

  private markSelection(): void {
    this.canvas.mark(new Set(this.selected), new Set([...this.related, ...this.search.matches]));
  }
}
