// The selected node's meaning, inputs, uses and history; without a selection, what the pass did.

import { append } from '../analysis/collections';
import { usesIn } from '../analysis/flow';
import { deoptsIn, describeHeat, samplesIn } from '../analysis/heat';
import { allNodesOf, fateOf, historyOf, offspringIn, passShowing, replacementOf } from '../analysis/history';
import { callChain, describePosition, sourceOf } from '../analysis/places';
import type { Compilation, Input, IrNode, Pass } from '../model';
import { meaningOfPass } from '../read/rules';
import type { Choices } from '../state';
import { button, html, plural, shorten, span } from '../ui/dom';
import type { Child } from '../ui/dom';
import { withTerms } from '../ui/terms';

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
  return items.length > 0 && html('section', { 'aria-label': title }, html('h3', {}, withTerms(title)), list(items));
}

export class Inspector {
  private readonly pass: Pass;

  /** `inRun` gives links to what the rest of the page says of a node. */
  constructor(
    private readonly store: Choices,
    private readonly compilation: Compilation,
    private readonly passIndex: number,
    private readonly inRun: (id: number) => Child[],
  ) {
    this.pass = compilation.passes[passIndex]!;
  }

  describe(ids: Set<number>): Child[] {
    const nodes = [...ids].flatMap((id) => this.find(id) ?? []);
    if (nodes.length <= 1) return nodes[0] ? this.describeNode(nodes[0]) : this.describePass();
    const present = nodes.filter(({ id }) => this.pass.nodes.has(id));
    const removed = nodes.filter(({ id }) => (fateOf(this.compilation, id)?.pass ?? Infinity) <= this.passIndex);
    const removals = (isCheck: boolean): Child[][] =>
      removed
        .filter((node) => (node.category === 'check') === isCheck)
        .map(({ id }) => [this.link(id), ...this.fate(id)]);
    return [
      section(
        plural(present.length, 'node'),
        present.map(({ id }) => [this.link(id)]),
      ),
      section('Removed checks', removals(true)),
      section('Other removed nodes', removals(false)),
    ];
  }

  private find(id: number): IrNode | undefined {
    return this.pass.nodes.get(id) ?? allNodesOf(this.compilation).get(id);
  }

  /** Selects the node, in the nearest pass that draws it. */
  private link(id: number): HTMLElement {
    const node = this.find(id);
    const pass = passShowing(this.compilation, id, this.passIndex);
    const follow = (): void => this.store.set({ select: String(id), ...(pass !== this.passIndex && { pass }) });
    return button(
      { class: `link node-link ${node?.category ?? ''}`, disabled: !node },
      follow,
      span('id', `#${id} `),
      shorten(node?.label ?? '', 40),
    );
  }

  private ruleLink(rule: string): HTMLElement {
    if (this.compilation.compiler === 'V8') return span('rule', rule);
    return button({ class: 'link rule', title: "Show the rule's text" }, () => this.store.set({ rule }), rule);
  }

  private passLink(pass: number): HTMLElement {
    const { name } = this.compilation.passes[pass]!;
    const attributes = { class: 'link', 'data-meaning': meaningOfPass(name) };
    return button(attributes, () => this.store.set({ pass }), name);
  }

  private fate(id: number): Child[] {
    const { pass, rewrite } = fateOf(this.compilation, id)!;
    return [' by ', this.passLink(pass), rewrite?.rule && span('', ': ', this.ruleLink(rewrite.rule))];
  }

  private describePass(): Child[] {
    const { compilation, passIndex, pass } = this;
    const subjects = new Map<string, number[]>();
    for (const { rule, origin } of pass.rewrites) append(subjects, rule, origin);
    const rules = [...subjects].map(([rule, ids]) => [
      this.ruleLink(rule),
      ' ',
      button(
        { class: 'link', title: 'Select them' },
        () => this.store.select({ kind: 'nodes', ids }),
        `× ${ids.length}`,
      ),
    ]);
    const deopts = deoptsIn(compilation, passIndex).map(({ check, reason, count }) => [
      span('deopt', withTerms(reason)),
      span('muted', count > 1 ? ` × ${count} at ` : ' at '),
      this.link(check),
    ]);
    const remarks = this.pass.remarks.map(({ node, text }) => [this.link(node), ` ${text}`]);
    const hottest = [...samplesIn(compilation, passIndex)]
      .sort((a, b) => b[1] - a[1])
      .slice(0, HOTTEST_COUNT)
      .map(([id, samples]) => [span('edge-kind', describeHeat(compilation, samples)), this.link(id)]);
    const meaning = meaningOfPass(pass.name);
    return [
      meaning && html('p', {}, html('b', {}, pass.name), ': ', withTerms(meaning)),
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
    const functions = callChain(this.compilation, node).map((position) => sourceOf(this.compilation, position)?.name);
    const samples = samplesIn(this.compilation, this.passIndex).get(node.id);
    const replacement = replacementOf(this.compilation, node.id);
    const offspring = offspringIn(this.compilation).get(node.id) ?? [];
    const shapes = [...new Set(`${node.label} ${node.type}`.split(/[<>|, ]/))].flatMap((name) => {
      const description = this.compilation.shapes.get(name);
      return description ? [[span('rule', name), ` is ${description}`]] : [];
    });
    const isGone = (fateOf(this.compilation, node.id)?.pass ?? Infinity) <= this.passIndex;
    const facts = Object.entries({
      type: node.type,
      time: samples && `${describeHeat(this.compilation, samples)} in this code`,
      at: node.category !== 'constant' && describePosition(this.compilation, node),
      in: functions.length > 1 && functions.join(', inlined into '),
      number: node.alias,
      properties: this.compilation.compiler === 'V8' && op?.properties,
    });
    const deopts = deoptsIn(this.compilation, this.passIndex).filter((deopt) => deopt.check === node.id);
    return [
      html('h2', { class: `node-link ${node.category}` }, span('id', `#${node.id} `), node.label),
      op?.meaning && html('p', {}, op.meaning),
      ...deopts.map(({ reason, count }) =>
        html(
          'p',
          { class: 'deopt' },
          withTerms(`Deoptimized here ${count > 1 ? `${count} times` : 'once'}: ${reason}`),
        ),
      ),
      isGone && html('p', { class: 'fate' }, 'Removed', this.fate(node.id)),
      ...this.inRun(node.id),
      ...facts.map(([name, value]) => (value ? html('p', {}, span('edge-kind', name), withTerms(value)) : undefined)),
      section('Shapes', shapes),
      section('History', this.history(node.id)),
      section('Inputs', edges(node.inputs)),
      section('Uses', edges(usesIn(this.pass.nodes).get(node.id) ?? [])),
      section(
        'Became',
        offspring.map((id) => [this.link(id)]),
      ),
      replacement !== undefined &&
        !offspring.includes(replacement) &&
        section('Replaced by', [[this.link(replacement)]]),
    ];
  }

  private history(id: number): Child[][] {
    return historyOf(this.compilation, id).map(({ pass, what, rewrite, text }) => {
      const other = [rewrite?.subject, rewrite?.origin].find((one) => one !== id && this.find(one ?? -1));
      const isSwept = what === 'removed' && !rewrite && this.compilation.compiler === 'Seafan';
      return [
        span(`edge-kind ${what}`, what),
        this.passLink(pass),
        rewrite?.rule && span('', ': ', this.ruleLink(rewrite.rule)),
        other !== undefined && span('', what === 'made' ? ' from ' : ' with ', this.link(other)),
        isSwept && ': no longer reached or used',
        text && `: ${text}`,
      ];
    });
  }
}
