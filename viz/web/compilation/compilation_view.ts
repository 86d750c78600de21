// The panes of one compilation, all of which follow one selection.

import { Counterparts } from '../analysis/counterparts';
import type { Marked } from '../analysis/counterparts';
import type { Compilation } from '../model';
import { parseSelection } from '../state';
import type { Choices } from '../state';
import { html, plural, span } from '../ui/dom';
import type { Child } from '../ui/dom';
import type { Shortcut } from '../ui/keys';
import { LineList } from '../ui/line_list';
import type { Line } from '../ui/line_list';
import { column, pane } from '../ui/panes';
import { GraphPane } from './graph_pane';
import { Inspector } from './inspector';
import { LoopList } from './loop_list';
import { PassSlider } from './pass_slider';
import { bytecodeLines, listingLines, sourceLines } from './text_lines';

const TEXT_PANES = {
  source: 'Source',
  bytecode: 'Bytecode',
  llvm: 'LLVM IR',
  registers: 'Registers',
  assembly: 'Assembly',
};
const LISTINGS = ['llvm', 'registers', 'assembly'] as const;

class TextPane {
  readonly element: HTMLElement;
  private readonly list: LineList;
  private readonly note = span('muted');

  constructor(id: string, title: string) {
    this.list = new LineList(title);
    this.element = pane(id, title, this.list.element, this.note);
  }

  show(lines: Line[]): void {
    this.element.hidden = lines.length === 0;
    this.list.show(lines);
  }

  reveal(note = ''): void {
    const count = this.list.reveal();
    this.note.textContent = count ? `${plural(count, 'line')} selected` : note;
  }
}

export const passIndexIn = ({ passes }: Compilation, wanted: number): number =>
  passes[wanted] ? wanted : passes.length - 1;

export class CompilationView {
  readonly graph: GraphPane;
  readonly panes: Record<keyof typeof TEXT_PANES | 'inspector' | 'loops', HTMLElement>;
  private readonly slider: PassSlider;
  private readonly loops: LoopList;
  private readonly inspector = html('div', { class: 'inspector' });
  private readonly texts: Record<keyof typeof TEXT_PANES, TextPane>;
  private shown?: {
    compilation: Compilation;
    pick: string;
    counterparts: Counterparts;
    marked: Map<string, Marked>;
  };

  /** The ids of its elements start with `idPrefix`, since a page may show several. */
  constructor(
    private readonly store: Choices,
    idPrefix = '',
  ) {
    this.graph = new GraphPane(store, idPrefix);
    this.slider = new PassSlider(store, idPrefix);
    this.loops = new LoopList(store, idPrefix);
    this.graph.element.append(this.slider.element);
    const textPane = (name: keyof typeof TEXT_PANES): TextPane => new TextPane(idPrefix + name, TEXT_PANES[name]);
    const { source, bytecode, llvm, registers, assembly } = (this.texts = {
      source: textPane('source'),
      bytecode: textPane('bytecode'),
      llvm: textPane('llvm'),
      registers: textPane('registers'),
      assembly: textPane('assembly'),
    });
    this.panes = {
      ...{ source: source.element, bytecode: bytecode.element, llvm: llvm.element, assembly: assembly.element },
      registers: registers.element,
      inspector: pane(`${idPrefix}inspector`, 'Details', this.inspector),
      loops: this.loops.element,
    };
  }

  /** The graph between the program on the left, and the machine code on the right. */
  arrangeInColumns(): HTMLElement {
    const { loops, source, bytecode, inspector, llvm, registers, assembly } = this.panes;
    const [left, right] = [
      column('left', [loops, source, bytecode]),
      column('right', [inspector, llvm, registers, assembly]),
    ];
    return html('div', { class: 'columns' }, left, this.graph.element, right);
  }

  async show(compilation: Compilation, inRun: (id: number) => Child[]): Promise<void> {
    const { store, texts } = this;
    const { select, pass } = store.state;
    const isNew = compilation !== this.shown?.compilation;
    const pick = `${select} ${store.pickCount}`;
    const isNewSelection = isNew || pick !== this.shown?.pick;
    if (!this.shown || isNewSelection) {
      const counterparts = new Counterparts(compilation, parseSelection(select));
      const marked = new Map(LISTINGS.map((name) => [name, counterparts.linesIn(compilation[name])]));
      this.shown = { compilation, pick, counterparts, marked };
    }
    const { counterparts, marked } = this.shown;
    const passIndex = passIndexIn(compilation, pass);
    const details = new Inspector(store, compilation, passIndex, inRun).describe(counterparts.nodes);
    this.inspector.replaceChildren(html('div', {}, details));
    this.loops.show(compilation, passIndex, counterparts.nodes);
    this.slider.show(compilation, passIndex);
    if (isNew) this.open(compilation);
    if (isNewSelection) {
      this.inspector.scrollTop = 0;
      texts.source.reveal();
      texts.bytecode.reveal();
      for (const name of LISTINGS) texts[name].reveal(marked.get(name)?.note);
    }
    await this.graph.show(compilation, passIndex, counterparts, isNewSelection);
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
        meaning: 'find nodes by id, op, type, inlined function or rule; Enter goes to the next',
        run: () => graph.search.input.select(),
      },
      { keys: ['f'], meaning: "focus on the selection's neighbourhood", run: () => graph.toggleFocus() },
      {
        keys: [...'123456789'],
        label: '1 to 9',
        meaning: 'focus with that radius',
        run: (key) => store.set({ focus: Number(key) }),
      },
      { keys: ['Escape'], meaning: 'select nothing', run: () => graph.selectNothing() },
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
      ...graph.canvas.shortcuts(),
    ];
  }

  private open(compilation: Compilation): void {
    const { store, texts } = this;
    const linking = { compilation, store, counterparts: () => this.shown!.counterparts };
    texts.source.show(sourceLines(linking));
    texts.bytecode.show(bytecodeLines(linking));
    for (const name of LISTINGS)
      texts[name].show(listingLines(store, compilation[name], () => this.shown!.marked.get(name)!));
    // Each back end has one of these two.
    this.panes.registers.classList.toggle('absent', !compilation.registers.length);
    this.panes.llvm.classList.toggle('absent', compilation.registers.length > 0);
  }
}
