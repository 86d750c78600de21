// Two compilations side by side. Each has its own pass, and a selection in one marks the same source in the other.

import { increase, sum } from '../analysis/collections';
import { translate } from '../analysis/translate';
import type { Category, Compilation, Pass } from '../model';
import { Choices, formatSelection, parseSelection } from '../state';
import type { State, Store } from '../state';
import { button, html } from '../ui/dom';
import type { Child } from '../ui/dom';
import type { Shortcut } from '../ui/keys';
import { pane } from '../ui/panes';
import { term } from '../ui/terms';
import { CompilationView, passIndexIn } from './compilation_view';

const TABS = {
  source: 'Source',
  bytecode: 'Bytecode',
  assembly: 'Assembly',
  llvm: 'LLVM IR',
  registers: 'Registers',
  inspector: 'Details',
  loops: 'Loops',
  counts: 'Op counts',
};
const COUNTED: Partial<Record<Category, string>> = {
  check: 'checks',
  generic: 'calls and generic ops',
  memory: 'memory and other fixed ops',
  pure: 'arithmetic and other pure ops',
  phi: 'phis',
  control: 'control',
};

/** The store as one side sees it. */
class SideChoices extends Choices {
  /** What the other side's selection comes to here. */
  translated = '';

  constructor(
    private readonly store: Store,
    private readonly isOther: boolean,
  ) {
    super();
  }

  get pickCount(): number {
    return this.store.pickCount;
  }

  get state(): State {
    const { state } = this.store;
    const select = state.selectsOther === this.isOther ? state.select : this.translated;
    return { ...state, select, pass: this.isOther ? state.otherPass : state.pass };
  }

  set({ pass, ...changes }: Partial<State>, isSameStep?: boolean): void {
    const passes = pass === undefined ? {} : this.isOther ? { otherPass: pass } : { pass };
    this.store.set({ ...changes, ...passes, ...('select' in changes && { selectsOther: this.isOther }) }, isSameStep);
  }
}

function opCounts({ nodes }: Pass, category: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const node of nodes.values()) if (node.category === category) increase(counts, node.op);
  return counts;
}

/** With the difference from the other side. */
function countTable(own: Pass, other: Pass): HTMLElement {
  const row = (tag: 'th' | 'td', name: Child, count: number, others: number): HTMLElement => {
    const difference = count === others ? '' : `${count > others ? '+' : '−'}${Math.abs(count - others)}`;
    return html(
      'tr',
      {},
      html(tag, {}, name),
      html(tag, {}, String(count)),
      html('td', { class: 'muted' }, difference),
    );
  };
  const rows = Object.entries(COUNTED).flatMap(([category, words]) => {
    const [counts, others] = [opCounts(own, category), opCounts(other, category)];
    const ops = [...counts].sort((a, b) => b[1] - a[1]);
    return [
      row('th', term(words), sum(counts.values()), sum(others.values())),
      ...ops.map(([op, count]) => row('td', op, count, others.get(op) ?? 0)),
    ];
  });
  return html('table', { class: 'op-counts' }, rows);
}

class Side {
  readonly element: HTMLElement;
  readonly menu: HTMLSelectElement;
  readonly choices: SideChoices;
  readonly view: CompilationView;
  private readonly counts = html('div');
  private readonly tabs: { name: string; tab: HTMLElement; body: HTMLElement }[];

  constructor(store: Store, name: 'left' | 'right') {
    this.choices = new SideChoices(store, name === 'right');
    this.view = new CompilationView(this.choices, `${name}-`);
    this.menu = html('select', { id: `${name}-menu`, 'aria-label': `The compilation on the ${name}` });
    this.menu.addEventListener('change', () => {
      const { value } = this.menu;
      store.set({
        ...(name === 'left' ? { compilation: value, pass: -1 } : { other: value, otherPass: -1 }),
        select: '',
      });
    });
    const bodies = { ...this.view.panes, counts: pane(`${name}-counts`, TABS.counts, this.counts) };
    this.tabs = (Object.keys(TABS) as (keyof typeof TABS)[]).map((key) => ({
      name: key,
      tab: button({}, () => store.set({ pane: key }), TABS[key]),
      body: bodies[key],
    }));
    const tabs = html(
      'div',
      { class: 'segmented' },
      this.tabs.map(({ tab }) => tab),
    );
    this.element = html(
      'div',
      { id: name, class: 'side' },
      html('div', { class: 'toolbar' }, this.menu),
      this.view.graph.element,
      html('div', { class: 'toolbar' }, tabs),
      html(
        'div',
        { class: 'tabbed' },
        this.tabs.map(({ body }) => body),
      ),
    );
  }

  async show(compilation: Compilation, passes: [Pass, Pass], inRun: (id: number) => Child[]): Promise<void> {
    for (const { name, tab, body } of this.tabs) {
      tab.ariaPressed = String(name === this.choices.state.pane);
      body.classList.toggle('folded', name !== this.choices.state.pane);
    }
    this.counts.replaceChildren(countTable(...passes));
    await this.view.show(compilation, inRun);
    for (const { tab, body } of this.tabs) tab.toggleAttribute('disabled', body.hidden);
  }
}

export class CompareView {
  readonly element: HTMLElement;
  readonly left: Side;
  readonly right: Side;
  /** The one that keys act on. */
  private active: Side;

  constructor(private readonly store: Store) {
    this.active = this.left = new Side(store, 'left');
    this.right = new Side(store, 'right');
    this.element = html('div', { class: 'columns compare' }, this.left.element, this.right.element);
    for (const side of [this.left, this.right])
      side.element.addEventListener('pointerenter', () => (this.active = side));
  }

  async show(
    left: Compilation,
    right: Compilation,
    inRun: (compilation: Compilation, id: number) => Child[],
  ): Promise<void> {
    const { select, selectsOther, pass, otherPass } = this.store.state;
    const [from, to, follower] = selectsOther ? [right, left, this.left] : [left, right, this.right];
    follower.choices.translated = formatSelection(translate(parseSelection(select), from, to));
    const [leftPass, rightPass] = [left.passes[passIndexIn(left, pass)]!, right.passes[passIndexIn(right, otherPass)]!];
    await this.left.show(left, [leftPass, rightPass], (id) => inRun(left, id));
    await this.right.show(right, [rightPass, leftPass], (id) => inRun(right, id));
  }

  shortcuts(): Shortcut[] {
    return this.active.view.shortcuts();
  }
}
