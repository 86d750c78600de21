// What a pass did to the graph.

import type { Block, Compilation, IrNode, Pass } from '../model';
import { append, memoize } from './collections';
import { blocksOf } from './flow';

export type Change = 'added' | 'removed' | 'changed';

const headsIn = memoize(
  (blocks: Block[]) => new Map(blocks.flatMap((block) => block.nodes.map((id) => [id, block.nodes[0]!]))),
);

/** Its neighbours in a control or effect chain come and go all the time, so a change of those does not count. */
export function isRewritten(before: IrNode, after: IrNode): boolean {
  if (before === after) return false;
  const differs = before.inputs.some((input, index) => {
    const other = after.inputs[index];
    return input.kind !== other?.kind || (input.kind === 'value' && input.node !== other.node);
  });
  return differs || before.label !== after.label || before.inputs.length !== after.inputs.length;
}

/** Whether it has gone to another block, though its own is still there. */
export function isMoved(id: number, before: Pass, after: Pass): boolean {
  if (!before.blocks || !after.blocks || after.nodes.get(id)?.category === 'constant') return false;
  const [oldHeads, newHeads] = [headsIn(before.blocks), headsIn(after.blocks)];
  const [from, to] = [oldHeads.get(id), newHeads.get(id)];
  return from !== to && newHeads.has(from ?? -1) && oldHeads.has(to ?? -1);
}

function compare(before: Pass, after: Pass): Map<number, Change> {
  const changes = new Map<number, Change>();
  if (before.nodes === after.nodes) return changes;
  for (const id of before.nodes.keys()) if (!after.nodes.has(id)) changes.set(id, 'removed');
  for (const [id, node] of after.nodes) {
    const old = before.nodes.get(id);
    if (!old) changes.set(id, 'added');
    else if (isRewritten(old, node) || isMoved(id, before, after)) changes.set(id, 'changed');
  }
  return changes;
}

/** By pass. The first has none. */
export const changesIn = memoize(({ passes }: Compilation) =>
  passes.map((pass, index) => compare(passes[index - 1] ?? pass, pass)),
);

/** The later pass's blocks, with the nodes that it removed put back beside a fixed node that stayed. */
export function blocksWithRemoved(before: Pass, after: Pass): Block[] {
  const ahead = new Map<number, number[]>();
  const behind = new Map<number, number[]>();
  const isAnchor = (id: number): boolean => {
    const node = after.nodes.get(id);
    if (!node || isMoved(id, before, after)) return false;
    return node.op !== 'End' && (node.isHead || node.inputs.some((input) => input.kind === 'control'));
  };
  let previous = blocksOf(after)[0]?.nodes[0] ?? -1;
  for (const block of blocksOf(before)) {
    const first = block.nodes.findIndex(isAnchor);
    block.nodes.forEach((id, index) => {
      if (isAnchor(id)) previous = id;
      if (after.nodes.has(id)) return;
      if (index < first) append(ahead, block.nodes[first]!, id);
      else append(behind, previous, id);
    });
  }
  return blocksOf(after).map((block) => ({
    ...block,
    nodes: block.nodes.flatMap((id) => [...(ahead.get(id) ?? []), id, ...(behind.get(id) ?? [])]),
  }));
}
