// One compilation: the graph between its source and bytecode on the left, and its LLVM IR and machine code on the right.

import { Counterparts } from '../analysis/counterparts';
import type { Compilation } from '../model';
import { parseSelection } from '../state';
import type { Store } from '../state';
import { html, plural, span } from '../ui/dom';
import type { Shortcut } from '../ui/keys';
import { LineList } from '../ui/line_list';
import type { Line } from '../ui/line_list';
import { column, pane } from '../ui/panes';
import { clearMessages, showMessage } from '../ui/status';
import { GraphPane } from './graph_pane';
import { Inspector } from './inspector';
import { PassSlider } from './pass_slider';
import { bytecodeLines, listingLines, sourceLines } from './text_lines';
import type { Linking } from './text_lines';

class TextPane {
  readonly element: HTMLElement;
  private readonly list: LineList;
  private readonly count = span('muted');

  constructor(
    id: string,
    title: string,
    private readonly linesOf: (linking: Linking) => Line[],
  ) {
    this.list = new LineList(title);
    this.element = pane(id, title, this.list.element, this.count);
  }

  show(linking: Linking): void {
    const lines = this.linesOf(linking);
    this.element.hidden = lines.length === 0;
    this.list.show(lines);
  }

  reveal(): void {
    const count = this.list.reveal();
    this.count.textContent = count ? `${plural(count, 'line')} selected` : '';
  }
}

export class CompilationView {
  readonly element: HTMLElement;
  private readonly graph: GraphPane;
  private readonly slider: PassSlider;
  private readonly inspector = html('div', { class: 'inspector' });
  private readonly texts = [
    new TextPane('source', 'Source', sourceLines),
    new TextPane('bytecode', 'Bytecode', bytecodeLines),
    new TextPane('llvm', 'LLVM IR', (linking) => listingLines(linking, linking.compilation.llvm)),
    new TextPane('assembly', 'Assembly', (linking) => listingLines(linking, linking.compilation.assembly)),
  ];
  private shown?: { compilation: Compilation; select: string; counterparts: Counterparts };

  constructor(private readonly store: Store) {
    this.graph = new GraphPane(store);
    this.slider = new PassSlider(store);
    this.graph.element.append(this.slider.element);
    const panes = this.texts.map((text) => text.element);
    this.element = html(
      'div',
      { class: 'columns' },
      column('left', panes.slice(0, 2)),
      this.graph.element,
      column('right', [pane('inspector', 'Details', this.inspector), ...panes.slice(2)]),
    );
  }

  async show(compilation: Compilation): Promise<void> {
    const { select, pass } = this.store.state;
    const isNew = compilation !== this.shown?.compilation;
    if (!this.shown || isNew || select !== this.shown.select) {
      this.shown = { compilation, select, counterparts: new Counterparts(compilation, parseSelection(select)) };
      if (isNew) this.open(compilation);
      for (const text of this.texts) text.reveal();
    }
    const { counterparts } = this.shown;
    const passIndex = compilation.passes[pass] ? pass : compilation.passes.length - 1;
    const inspected =
      counterparts.nodes.size === 1 ? counterparts.nodes : counterparts.nodesIn(compilation.passes[passIndex]!);
    this.inspector.replaceChildren(
      html('div', {}, new Inspector(this.store, compilation, passIndex).describe([...inspected])),
    );
    this.slider.show(compilation, passIndex);
    await this.graph.show(compilation, passIndex, counterparts);
  }

  shortcuts(): Shortcut[] {
    const { graph, slider, store } = this;
    const toggles = { d: 'changes', t: 'types', s: 'states', c: 'constants' } as const;
    return [
      {
        keys: ['[', ']'],
        meaning: 'previous or next pass that changed something',
        run: (key) => slider.step(key === ']' ? 1 : -1),
      },
      { keys: ['k', 'j'], meaning: 'previous or next node', run: (key) => graph.walk(key === 'j' ? 1 : -1) },
      {
        keys: ['i', 'u'],
        meaning: 'select the inputs or the uses',
        run: (key) => graph.selectNeighbours(key === 'i' ? 'inputs' : 'uses'),
      },
      {
        keys: ['/'],
        meaning: 'find a node by id, label or type; Enter goes to the next',
        run: () => graph.search.select(),
      },
      { keys: ['f'], meaning: "focus on the selection's neighbourhood", run: () => graph.toggleFocus() },
      {
        keys: [...'123456789'],
        label: '1 to 9',
        meaning: 'focus with that radius',
        run: (key) => store.set({ focus: Number(key) }),
      },
      { keys: ['Escape'], meaning: 'select nothing', run: () => store.set({ select: '', focus: 0 }) },
      {
        keys: ['g'],
        meaning: 'blocks or the sea of nodes',
        run: () => store.set({ graph: store.state.graph === 'sea' ? 'blocks' : 'sea' }),
      },
      {
        keys: Object.keys(toggles),
        meaning: 'show changes, types, frame states, constants',
        run: (key) => graph.toggle(toggles[key as keyof typeof toggles]),
      },
      { keys: ['e'], meaning: 'save the graph as SVG', run: () => graph.export() },
      ...graph.canvas.shortcuts(),
    ];
  }

  private open(compilation: Compilation): void {
    clearMessages('notice');
    for (const notice of compilation.notices) showMessage('notice', notice);
    for (const text of this.texts)
      text.show({ compilation, store: this.store, counterparts: () => this.shown!.counterparts });
  }
}
