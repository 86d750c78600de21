// A pass's uses, blocks and loops.

import type { Block, Input, IrNode, Pass } from '../model';
import { append, memoize } from './collections';
import { guessSchedule } from './guess_schedule';

/** For each node, its users, with the kind of the edge. */
export const usesIn = memoize((nodes: Map<number, IrNode>) => {
  const uses = new Map<number, Input[]>();
  for (const user of nodes.values()) {
    for (const { node, kind } of user.inputs) append(uses, node, { node: user.id, kind });
  }
  return uses;
});

export const blocksOf = memoize((pass: Pass) => pass.blocks ?? guessSchedule(pass.nodes, usesIn(pass.nodes)));

export interface Loop {
  header: number;
  /** With those of its inner loops. */
  blocks: number[];
  parent?: Loop;
}

/** The innermost loop of each block. In reverse post-order, an edge to an earlier block is a back edge. */
export const loopsOf = memoize((blocks: Block[]) => {
  const predecessors = new Map<number, number[]>();
  blocks.forEach((block, index) => {
    for (const next of block.successors) append(predecessors, next, index);
  });
  const innermost = new Map<number, Loop>();
  for (let header = 0; header < blocks.length; header++) {
    const body = new Set(predecessors.get(header)?.filter((latch) => latch >= header));
    if (body.size === 0) continue;
    for (const block of body) {
      if (block === header) continue;
      for (const earlier of predecessors.get(block) ?? []) if (earlier >= header) body.add(earlier);
    }
    const loop = { header, blocks: [...body.add(header)], parent: innermost.get(header) };
    for (const block of body) innermost.set(block, loop);
  }
  return innermost;
});

/** The nodes within so many edges of these. */
export function neighbourhood(
  nodes: Map<number, IrNode>,
  centre: number[],
  radius: number,
  withStates: boolean,
): Set<number> {
  const uses = usesIn(nodes);
  const reached = new Set(centre);
  for (let step = 0; step < radius; step++) {
    for (const id of [...reached]) {
      const node = nodes.get(id);
      // The other users of a constant have nothing to do with this one.
      if (!node || (step > 0 && node.category === 'constant')) continue;
      for (const edge of [...node.inputs, ...(uses.get(id) ?? [])]) {
        if (withStates || nodes.get(edge.node)?.category !== 'state') reached.add(edge.node);
      }
    }
  }
  return reached;
}
