// The call tree of the run's samples: as a flame graph, and as a table that unfolds.

import { button, html, plural, span } from '../ui/dom';
import { pane } from '../ui/panes';
import { term } from '../ui/terms';
import type { Links } from './links';
import { describePlace } from './report';
import type { CallNode } from './report';

const FRAME_HEIGHT = 18;
/** A frame with less of the picture's width is left out. */
const LEAST_WIDTH = 0.001;
/** The table starts unfolded along the calls that have this much of the time, to this depth. */
const UNFOLDED = { share: 0.1, depth: 40 };
const INDENT = 12;

interface Call {
  node: CallNode;
  name: string;
  total: number;
  parent?: Call;
  /** The costliest first. */
  children: Call[];
}

/** In the order of their ids. */
function callsOf(nodes: CallNode[]): Call[] {
  const calls = nodes.map(
    (node): Call => ({ node, name: node.callFrame.functionName || '(anonymous)', total: node.hitCount, children: [] }),
  );
  for (const call of calls.toReversed()) {
    call.children = (call.node.children ?? []).map((id) => calls[id - 1]!).sort((a, b) => b.total - a.total);
    for (const child of call.children) {
      child.parent = call;
      call.total += child.total;
    }
  }
  return calls;
}

const isInlined = ({ node }: Call): boolean => 2 * node.inlinedHits > node.hitCount;

export class CallsView {
  readonly element: HTMLElement;
  private readonly calls: Call[];
  private readonly flames = html('div', { class: 'flames' });
  private readonly rows = html('tbody');
  private root?: Call;

  constructor(private readonly links: Links) {
    this.calls = callsOf(links.report.profile.nodes);
    const head = html(
      'tr',
      {},
      html('th', { class: 'number' }, term('Total', 'total time')),
      html('th', { class: 'number' }, term('Self', 'self time')),
      html('th', {}, 'Function'),
    );
    const table = html('table', { class: 'call-tree' }, html('thead', {}, head), this.rows);
    const key = span(
      'muted',
      'Width is time, and callees lie below. Green is inlined, purple the engine. Click to zoom.',
    );
    this.element = links.report.runSamples
      ? html(
          'div',
          { class: 'calls' },
          pane('flames', 'Flame graph', html('div', {}, this.flames), key),
          pane('tree', 'Call tree', html('div', {}, table)),
        )
      : html('p', { class: 'placeholder' }, 'The run was too short to be sampled.');
  }

  show(): void {
    const root = this.calls[this.links.store.state.call - 1] ?? this.calls[0];
    if (!root || root === this.root) return;
    this.root = root;
    this.drawFlames(root);

    this.rows.replaceChildren(...this.rowsFrom(root, 0));
  }

  /** The callers of the root lie above it, and lead back out. */
  private drawFlames(root: Call): void {
    const callers = [];
    for (let call = root.parent; call; call = call.parent) callers.unshift(call);
    const frames = callers.map((call, depth) => this.frame(call, 'caller', depth, 0, 1));
    const pending = [{ call: root, depth: callers.length, left: 0 }];
    for (const { call, depth, left } of pending) {
      const kind = call.node.functionId === null ? 'engine' : isInlined(call) ? 'inlined' : '';
      frames.push(this.frame(call, call.parent ? kind : 'caller', depth, left, call.total / root.total));
      let next = left;
      for (const child of call.children.filter(({ total }) => total >= LEAST_WIDTH * root.total)) {
        pending.push({ call: child, depth: depth + 1, left: next });
        next += child.total / root.total;
      }
    }
    this.flames.style.height = `${(pending.at(-1)!.depth + 1) * FRAME_HEIGHT}px`;
    this.flames.replaceChildren(html('div', {}, frames));
    frames[callers.length]!.scrollIntoView({ block: 'nearest' });
  }

  private frame({ node, name, total }: Call, kind: string, depth: number, left: number, width: number): HTMLElement {
    const { links } = this;
    const place = describePlace(links.report.functions[node.functionId ?? -1]?.place ?? null);
    const attributes = {
      class: kind,
      style: `top:${depth * FRAME_HEIGHT}px;left:${100 * left}%;width:${100 * width}%`,
      'data-meaning': `${name} ${place}: ${links.share(total)} in all, ${links.share(node.hitCount)} in itself`,
    };
    return button(attributes, () => links.store.set({ call: node.id }), name);
  }

  /** Its row, and those of the calls below it that start unfolded. */
  private rowsFrom(call: Call, depth: number): HTMLElement[] {
    const { links } = this;
    const { node, name, total, children } = call;
    const below = (): HTMLElement[] => children.flatMap((child) => this.rowsFrom(child, depth + 1));
    const setUnfolded = (isUnfolded: boolean): void => {
      [twisty.ariaExpanded, twisty.textContent] = [String(isUnfolded), isUnfolded ? '▾' : '▸'];
    };
    const toggle = (): void => {
      setUnfolded(twisty.ariaExpanded !== 'true');
      if (twisty.ariaExpanded === 'true') return row.after(...below());
      while (Number(row.nextElementSibling?.getAttribute('aria-level')) > depth + 1) row.nextElementSibling!.remove();
    };
    const twisty = button(
      { class: 'link twisty', 'aria-label': `Calls from ${name}`, disabled: children.length === 0 },
      toggle,
    );
    const history = links.report.functions[node.functionId ?? -1];
    const findings = history ? links.findingsOf(history.id).filter(({ cold }) => !cold) : [];
    const row = html(
      'tr',
      { 'aria-level': depth + 1 },
      html('td', { class: 'number' }, links.share(total)),
      html('td', { class: 'number' }, node.hitCount > 0 && links.share(node.hitCount)),
      html(
        'td',
        { style: `padding-left:${depth * INDENT}px` },
        twisty,
        history ? links.toFunction(history.id) : span('', name),
        history && span('muted', describePlace(history.place)),
        isInlined(call) && term('inlined'),
        findings.length > 0 && links.toFunction(history!.id, plural(findings.length, 'finding')),
      ),
    );
    const isUnfolded = total >= UNFOLDED.share * this.root!.total && depth < UNFOLDED.depth;
    setUnfolded(isUnfolded);
    return isUnfolded ? [row, ...below()] : [row];
  }
}
