// A node's life through the passes, and the nodes that it came from and turned into.

import type { Compilation, IrNode, Rewrite } from '../model';
import { append, closure, memoize } from './collections';
import { changesIn, isRewritten } from './diff';
import { usesIn } from './flow';

/** Every node that any pass had, as it last was. */
export const allNodesOf = memoize(({ passes }: Compilation) => {
  const nodes = new Map<number, IrNode>();
  for (const graph of new Set(passes.map((pass) => pass.nodes))) {
    for (const [id, node] of graph) nodes.set(id, node);
  }
  return nodes;
});

/** For each node, the first pass and the last after which it is in the graph. */
export const livesIn = memoize(({ passes }: Compilation) => {
  const lives = new Map<number, { first: number; last: number }>();
  passes.forEach(({ nodes }, pass) => {
    for (const id of nodes.keys()) {
      const life = lives.get(id);
      if (life) life.last = pass;
      else lives.set(id, { first: pass, last: pass });
    }
  });
  return lives;
});

/** The node whose rewriting made this one. Constants are shared, so the first rule to need one says nothing of it. */
export function parentOf(compilation: Compilation, id: number): number | undefined {
  const { madeBy, category } = allNodesOf(compilation).get(id) ?? {};
  if (!madeBy || category === 'constant') return undefined;
  return [madeBy.subject, madeBy.origin].find((other) => other !== id && allNodesOf(compilation).has(other));
}

export const offspringIn = memoize((compilation: Compilation) => {
  const offspring = new Map<number | undefined, number[]>();
  for (const id of allNodesOf(compilation).keys()) append(offspring, parentOf(compilation, id), id);
  return offspring;
});

export function withDescendants(compilation: Compilation, ids: Iterable<number>): Set<number> {
  return closure(ids, (id) => offspringIn(compilation).get(id) ?? []);
}

/** The node itself if the pass has it, or else the nearest of those that it came from. */
export function ancestorIn(compilation: Compilation, id: number, pass: number): number | undefined {
  const line = closure([id], (child) => [parentOf(compilation, child) ?? child]);
  return [...line].find((other) => compilation.passes[pass]!.nodes.has(other));
}

/** The node that took over the uses of one that was removed. */
export function replacementOf(compilation: Compilation, id: number): number | undefined {
  const last = livesIn(compilation).get(id)?.last ?? -1;
  const [before, after] = [compilation.passes[last], compilation.passes[last + 1]];
  if (!before || !after) return undefined;
  for (const use of usesIn(before.nodes).get(id) ?? []) {
    const [old, now] = [before.nodes.get(use.node)!, after.nodes.get(use.node)];
    if (use.kind !== 'value' || now?.op !== old.op || now.inputs.length !== old.inputs.length) continue;
    return now.inputs[old.inputs.findIndex((input) => input.node === id)]!.node;
  }
  return undefined;
}

/** The pass that removed the node, and by which rewrite if that is known. */
export function fateOf(compilation: Compilation, id: number): { pass: number; rewrite?: Rewrite } | undefined {
  const pass = (livesIn(compilation).get(id)?.last ?? Infinity) + 1;
  const remover = compilation.passes[pass];
  if (!remover) return undefined;
  // V8 only says what made a node.
  const made = (offspringIn(compilation).get(id) ?? []).map((child) => remover.nodes.get(child)?.madeBy);
  const guess = compilation.compiler === 'V8' ? made.findLast(Boolean) : undefined;
  return { pass, rewrite: remover.removedBy.get(id) ?? guess };
}

/** The nearest pass that draws the node: one that has it, or the one that removed it. */
export function passShowing(compilation: Compilation, id: number, current: number): number {
  const { first = current, last = current } = livesIn(compilation).get(id) ?? {};
  return Math.min(Math.max(current, first), last + 1);
}

export interface LifeEvent {
  pass: number;
  what: 'made' | 'changed' | 'moved' | 'removed' | 'noted' | 'left';
  rewrite?: Rewrite;
  text?: string;
}

export function historyOf(compilation: Compilation, id: number): LifeEvent[] {
  const events: LifeEvent[] = [];
  compilation.passes.forEach(({ nodes, rewrites, remarks }, pass) => {
    const node = nodes.get(id);
    const change = pass === 0 && node ? 'added' : changesIn(compilation)[pass]!.get(id);
    if (change === 'added') events.push({ pass, what: 'made', rewrite: node?.madeBy });
    if (change === 'removed') events.push({ pass, what: 'removed', rewrite: fateOf(compilation, id)?.rewrite });
    if (change === 'changed') {
      const what = isRewritten(compilation.passes[pass - 1]!.nodes.get(id)!, node!) ? 'changed' : 'moved';
      events.push({ pass, what, rewrite: rewrites.find((rewrite) => rewrite.subject === id) });
    }
    for (const remark of remarks) {
      if (remark.node === id) events.push({ pass, what: remark.missed ? 'left' : 'noted', text: remark.text });
    }
  });
  return events;
}
