// A node's life through the passes, and the nodes that it came from and turned into.

import type { Compilation, IrNode, Rewrite } from '../model';
import { append, memoize } from './collections';
import { changesIn, isRewritten } from './diff';

/** Every node that any pass had, as it last was. */
export const allNodesOf = memoize(({ passes }: Compilation) => {
  const nodes = new Map<number, IrNode>();
  for (const graph of new Set(passes.map((pass) => pass.nodes))) {
    for (const [id, node] of graph) nodes.set(id, node);
  }
  return nodes;
});

/** For each node, those that rewrites of it made. */
export const offspringIn = memoize((compilation: Compilation) => {
  const offspring = new Map<number, number[]>();
  for (const { id, madeBy, category } of allNodesOf(compilation).values()) {
    // Constants are shared, so the first rule to need one says nothing of it.
    if (madeBy && madeBy.subject !== id && category !== 'constant') append(offspring, madeBy.subject, id);
  }
  return offspring;
});

function closure(ids: Iterable<number>, next: (id: number) => number[]): Set<number> {
  const reached = new Set(ids);
  for (const id of reached) for (const other of next(id)) reached.add(other);
  return reached;
}

export function withDescendants(compilation: Compilation, ids: Iterable<number>): Set<number> {
  return closure(ids, (id) => offspringIn(compilation).get(id) ?? []);
}

export function withAncestors(compilation: Compilation, ids: Iterable<number>): Set<number> {
  return closure(ids, (id) => {
    const madeBy = allNodesOf(compilation).get(id)?.madeBy;
    return madeBy ? [madeBy.subject] : [];
  });
}

export interface LifeEvent {
  pass: number;
  what: 'made' | 'changed' | 'moved' | 'removed' | 'noted' | 'left';
  rewrite?: Rewrite;
  text?: string;
}

export function historyOf(compilation: Compilation, id: number): LifeEvent[] {
  const events: LifeEvent[] = [];
  compilation.passes.forEach(({ nodes, rewrites, removedBy, remarks }, pass) => {
    const node = nodes.get(id);
    const change = pass === 0 && node ? 'added' : changesIn(compilation)[pass]!.get(id);
    if (change === 'added') events.push({ pass, what: 'made', rewrite: node?.madeBy });
    if (change === 'removed') events.push({ pass, what: 'removed', rewrite: removedBy.get(id) });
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
