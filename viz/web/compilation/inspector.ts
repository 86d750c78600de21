// The selected node's meaning, inputs, uses and history; without a selection, what the pass did.

import { append } from '../analysis/collections';
import { callChain, sourceIdOf } from '../analysis/counterparts';
import { usesIn } from '../analysis/flow';
import { allNodesOf, historyOf, offspringIn } from '../analysis/history';
import type { Compilation, Input, IrNode, Pass } from '../model';
import type { Store } from '../state';
import { button, html, plural, shorten, span } from '../ui/dom';
import type { Child } from '../ui/dom';

const MAX_LISTED = 40;
const HOTTEST_COUNT = 6;

function list(items: Child[][]): HTMLElement {
  const rest = items.length > MAX_LISTED && html('li', { class: 'muted' }, `and ${items.length - MAX_LISTED} more`);
  return html(
    'ul',
    {},
    items.slice(0, MAX_LISTED).map((item) => html('li', {}, item)),
    rest,
  );
}

function section(title: string, items: Child[][]): Child {
  return items.length > 0 && html('section', { 'aria-label': title }, html('h3', {}, title), list(items));
}

export class Inspector {
  private readonly pass: Pass;

  constructor(
    private readonly store: Store,
    private readonly compilation: Compilation,
    passIndex: number,
  ) {
    this.pass = compilation.passes[passIndex]!;
  }

  describe(ids: number[]): Child[] {
    const node = ids.length === 1 ? this.find(ids[0]!) : undefined;
    if (node) return this.describeNode(node);
    return ids.length
      ? [
          section(
            plural(ids.length, 'node'),
            ids.map((id) => [this.link(id)]),
          ),
        ]
      : this.describePass();
  }

  private find(id: number): IrNode | undefined {
    return this.pass.nodes.get(id) ?? allNodesOf(this.compilation).get(id);
  }

  /** Selects the node, in the last pass that has it if this one does not. */
  private link(id: number): HTMLElement {
    const node = this.find(id);
    const pass = this.pass.nodes.has(id)
      ? this.store.state.pass
      : this.compilation.passes.findLastIndex(({ nodes }) => nodes.has(id));
    const follow = (): void => this.store.set({ select: String(id), pass });
    return button(
      { class: `link node-link ${node?.category ?? ''}`, disabled: !node },
      follow,
      span('id', `#${id} `),
      shorten(node?.label ?? '', 40),
    );
  }

  private describePass(): Child[] {
    const subjects = new Map<string, number[]>();
    for (const { rule, subject } of this.pass.rewrites) append(subjects, rule, subject);
    const rules = [...subjects].map(([rule, ids]) => [
      button({ class: 'link rule' }, () => this.store.select({ kind: 'nodes', ids }), rule),
      span('muted', ` × ${ids.length}`),
    ]);
    const deopts = this.compilation.deopts.map(({ check, reason, count }) => [
      span('deopt', reason),
      span('muted', count > 1 ? ` × ${count} at ` : ' at '),
      this.link(check),
    ]);
    const remarks = this.pass.remarks.map(({ node, text }) => [this.link(node), ` ${text}`]);
    const hottest = [...this.compilation.heat]
      .filter(([id]) => this.pass.nodes.has(id))
      .sort((a, b) => b[1] - a[1])
      .slice(0, HOTTEST_COUNT)
      .map(([id, heat]) => [span('edge-kind', `${(100 * heat).toFixed(0)}%`), this.link(id)]);
    return [
      section('Deoptimizations', deopts),
      section(`Rules that ${this.pass.name} applied`, rules),
      section('Remarks', remarks),
      section('Hottest nodes', hottest),
      !this.pass.blocks &&
        html('p', { class: 'muted' }, "V8 has not scheduled this graph. Its blocks are the viewer's guess."),
      html('p', { class: 'muted' }, 'Select a node, or anything in another pane, to see its counterparts.'),
    ];
  }

  private describeNode(node: IrNode): Child[] {
    const op = this.compilation.ops.get(node.op);
    const edges = (inputs: Input[]): Child[][] =>
      inputs.map(({ node: id, kind }) => [span(`edge-kind ${kind}`, kind), this.link(id)]);
    const functions = callChain(this.compilation, node).map(
      (position) =>
        this.compilation.sources.find((source) => source.id === sourceIdOf(this.compilation, position))?.name,
    );
    const heat = this.compilation.heat.get(node.id);
    const shapes = [...new Set(`${node.label} ${node.type}`.split(/[<>|, ]/))].flatMap((name) => {
      const description = this.compilation.shapes.get(name);
      return description ? [[span('rule', name), ` is ${description}`]] : [];
    });
    const facts = Object.entries({
      type: node.type,
      time: heat !== undefined && `${(100 * heat).toFixed(0)}% of this code's samples`,
      in: functions.length > 1 && functions.join(', inlined into '),
      properties: this.compilation.compiler === 'V8' && op?.properties,
    });
    const deopts = this.compilation.deopts.filter((deopt) => deopt.check === node.id);
    return [
      html('h2', { class: `node-link ${node.category}` }, span('id', `#${node.id} `), node.label),
      op?.meaning && html('p', {}, op.meaning),
      ...deopts.map(({ reason, count }) =>
        html('p', { class: 'deopt' }, `Deoptimized here ${count > 1 ? `${count} times` : 'once'}: ${reason}`),
      ),
      !this.pass.nodes.has(node.id) && html('p', { class: 'muted' }, `It is not in the graph after ${this.pass.name}.`),
      ...facts.map(([name, value]) => value && html('p', {}, span('edge-kind', name), value)),
      section('Shapes', shapes),
      section('History', this.history(node.id)),
      section('Inputs', edges(node.inputs)),
      section('Uses', edges(usesIn(this.pass.nodes).get(node.id) ?? [])),
      section(
        'Became',
        (offspringIn(this.compilation).get(node.id) ?? []).map((id) => [this.link(id)]),
      ),
    ];
  }

  private history(id: number): Child[][] {
    return historyOf(this.compilation, id).map(({ pass, what, rewrite, text }) => {
      const isOfOther = rewrite && rewrite.subject !== id;
      const isSwept = what === 'removed' && !rewrite && this.compilation.compiler === 'Seafan';
      return [
        span(`edge-kind ${what}`, what),
        button({ class: 'link' }, () => this.store.set({ pass }), this.compilation.passes[pass]!.name),
        rewrite?.rule && span('', ': ', span('rule', rewrite.rule)),
        isOfOther && span('', what === 'made' ? ' from ' : ' with ', this.link(rewrite.subject)),
        isSwept && ': no longer reached or used',
        text && `: ${text}`,
      ];
    });
  }
}
