// The graph with its toolbar: the two views, what to show, search and focus.

import { neighbourhood, usesIn } from '../analysis/flow';
import type { Counterparts } from '../analysis/counterparts';
import { blocksScene } from '../graph/blocks_view';
import { Canvas } from '../graph/canvas';
import { exportSvg } from '../graph/export_svg';
import type { Scene } from '../graph/scene';
import { SeaView } from '../graph/sea_view';
import { ShownGraph, isHiddenKind } from '../graph/shown_graph';
import type { ShowOptions } from '../graph/shown_graph';
import type { Compilation, Pass } from '../model';
import type { State, Store } from '../state';
import { button, html, plural, span } from '../ui/dom';
import { withProgress } from '../ui/status';

const SLOW_NODE_COUNT = 5000;
const MAX_KEPT_SCENES = 40;

const TOGGLES = {
  changes: ['Changes', 'Mark what this pass added, removed and changed (d)'],
  types: ['Types', 'Show inferred types (t)'],
  states: ['States', 'Show frame states (s)'],
  constants: ['Constants', 'Show constants as nodes, not inside their users (c)'],
} as const;

/** What is kept for one compilation, so that going back to a pass gives the same picture. */
class Scenes {
  private readonly sea = new SeaView();
  private readonly kept = new Map<string, Scene>();

  constructor(readonly compilation: Compilation) {}

  async get(view: 'blocks' | 'sea', options: ShowOptions): Promise<Scene> {
    const key = JSON.stringify([view, options]);
    const layOut = (graph: ShownGraph): Scene => (view === 'sea' ? this.sea.scene(graph) : blocksScene(graph));
    const make = (): Scene => this.kept.get(key) ?? layOut(new ShownGraph(this.compilation, options));
    const size = options.only?.length ?? this.compilation.passes[options.pass]!.nodes.size;
    const scene =
      size < SLOW_NODE_COUNT || this.kept.has(key)
        ? make()
        : await withProgress(`Laying out ${plural(size, 'node')}`, make);
    this.kept.set(key, scene);
    if (this.kept.size > MAX_KEPT_SCENES) this.kept.delete(this.kept.keys().next().value!);
    return scene;
  }
}

export class GraphPane {
  readonly element: HTMLElement;
  readonly canvas: Canvas;
  readonly search = html('input', {
    id: 'search',
    type: 'search',
    placeholder: 'Find a node  /',
    'aria-label': 'Find a node',
  });
  private readonly matchCount = html('span', { id: 'match-count', class: 'muted', role: 'status' });
  private readonly legend = html(
    'div',
    { class: 'legend' },
    ['control', 'effect', 'value', 'state'].map((kind) => span(`edge-kind ${kind}`, kind)),
  );
  private readonly switches = new Map<HTMLElement, (state: State) => boolean>();
  private scenes?: Scenes;
  private pass?: Pass;
  private selected: number[] = [];
  private shown?: Pick<State, 'graph' | 'focus' | 'select'>;

  constructor(private readonly store: Store) {
    this.canvas = new Canvas('Graph', (id, isAdding) => {
      store.select({ kind: 'nodes', ids: id === undefined ? [] : isAdding ? [...this.selected, id] : [id] });
    });
    this.search.addEventListener('input', () => this.markSelection());
    this.search.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') this.selectNext(this.matches(), event.shiftKey ? -1 : 1);
    });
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
      { id: 'graph-pane' },
      html(
        'div',
        { class: 'toolbar' },
        html('div', { class: 'segmented' }, views),
        html('div', { class: 'segmented' }, toggles),
        focus,
        this.search,
        this.matchCount,
      ),
      html(
        'div',
        { class: 'stage' },
        this.canvas.element,
        this.legend,
        this.canvas.controls(() => this.export()),
      ),
    );
  }

  async show(compilation: Compilation, passIndex: number, counterparts: Counterparts): Promise<void> {
    const { state } = this.store;
    for (const [element, isOn] of this.switches) element.setAttribute('aria-pressed', String(isOn(state)));
    this.legend.hidden = state.graph !== 'sea';
    const isSameCompilation = this.scenes?.compilation === compilation;
    if (!this.scenes || !isSameCompilation) this.scenes = new Scenes(compilation);
    const pass = (this.pass = compilation.passes[passIndex]!);
    const present = counterparts.nodesIn(pass);
    // A node that this pass removed is still drawn, struck out.
    this.selected = [...new Set([...present, ...counterparts.nodes])];

    const { changes, types, states, constants, focus } = state;
    const only = pass.nodes.get(counterparts.nodes.size === 1 ? this.selected[0]! : -1);
    const scene = await this.scenes.get(state.graph === 'sea' ? 'sea' : 'blocks', {
      ...{ pass: passIndex, changes, types, states, constants },
      forced: only && isHiddenKind(only, state) ? [only.id] : [],
      only: focus && present.size ? [...neighbourhood(pass.nodes, [...present], focus, states)] : undefined,
    });

    const isSameFraming = isSameCompilation && this.shown?.graph === state.graph && this.shown.focus === focus;
    this.markSelection();
    if (scene !== this.canvas.scene) this.canvas.show(scene, isSameFraming);
    if (!isSameFraming || this.shown?.select !== state.select) this.canvas.reveal(this.selected);
    this.shown = state;
  }

  toggle(name: keyof typeof TOGGLES): void {
    this.store.set({ [name]: !this.store.state[name] });
  }

  toggleFocus(): void {
    this.store.set({ focus: this.store.state.focus ? 0 : 2 });
  }

  export(): void {
    void exportSvg(this.canvas.scene, `${this.scenes?.compilation.name ?? 'graph'}-${this.pass?.name ?? ''}`);
  }

  /** To the next or previous node in the order of the schedule. */
  walk(direction: number): void {
    this.selectNext(
      this.canvas.scene.sprites.flatMap((sprite) => sprite.id ?? []),
      direction,
    );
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

  private selectNext(ids: number[], direction: number): void {
    const current = ids.findIndex((id) => this.selected.includes(id));
    const next = ids.at(current < 0 ? Math.min(0, direction) : (current + direction) % ids.length);
    if (next !== undefined) this.store.select({ kind: 'nodes', ids: [next] });
  }

  /** A number finds the node with that id; other text, the nodes with it in their label or type. */
  private matches(): number[] {
    const query = this.search.value.trim().toLowerCase();
    const id = /^[#%]?(\d+)$/.exec(query)?.[1];
    const nodes = query ? [...(this.pass?.nodes.values() ?? [])] : [];
    return nodes
      .filter((node) => (id ? node.id === Number(id) : `${node.label} ${node.type}`.toLowerCase().includes(query)))
      .map((node) => node.id);
  }

  private markSelection(): void {
    const matches = this.matches();
    this.matchCount.textContent = this.search.value.trim() && `${matches.length} found`;
    this.canvas.mark(new Set(this.selected), new Set(matches));
  }
}
