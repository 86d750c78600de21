// Puts one of V8's unscheduled graphs into blocks. It is for reading only: a floating node goes just before its first user.

import { inputsOf } from '../model';
import type { Block, Input, IrNode } from '../model';
import { append, postOrder } from './collections';

type Nodes = Map<number, IrNode>;

/** Groups the nodes that have a control input under the head of their block. */
function pinNodes(
  nodes: Nodes,
  uses: Map<number, Input[]>,
): { members: Map<number, number[]>; edges: Map<number, number[]> } {
  const members = new Map<number, number[]>();
  const edges = new Map<number, number[]>();
  const pinned = new Set<number>();
  for (const head of [...nodes.values()].filter((node) => node.isHead)) {
    const block = [head.id];
    members.set(head.id, block);
    for (const id of block) {
      for (const use of uses.get(id) ?? []) {
        const user = nodes.get(use.node)!;
        if (use.kind !== 'control' || pinned.has(user.id)) continue;
        if (!user.isHead) {
          // A LoopExit names its Loop as well.
          if (inputsOf(user, 'control')[0] !== id) continue;
          pinned.add(user.id);
          block.push(user.id);
        } else if (user.op !== 'End') {
          append(edges, head.id, user.id);
        }
      }
    }
  }
  for (const next of edges.values())
    next.sort((a, b) => Number(nodes.get(b)!.op === 'IfTrue') - Number(nodes.get(a)!.op === 'IfTrue'));
  return { members, edges };
}

export function guessSchedule(nodes: Nodes, uses: Map<number, Input[]>): Block[] {
  const { members, edges } = pinNodes(nodes, uses);
  const start = [...nodes.values()].find((node) => node.op === 'Start')?.id;
  const reached = new Set<number>();
  const heads =
    start === undefined ? [] : postOrder(start, (id) => [...(edges.get(id) ?? [])].reverse(), reached, []).reverse();
  const headOf = new Map(heads.flatMap((head) => members.get(head)!.map((id) => [id, head])));
  const indexOf = new Map(heads.map((head, index) => [head, index]));

  // What a Phi takes from an edge is computed at the end of the block that the edge leaves.
  const phiInputs = new Map<number | undefined, number[]>();
  for (const phi of nodes.values()) {
    const join = phi.category === 'phi' ? nodes.get(inputsOf(phi, 'control')[0] ?? -1) : undefined;
    join?.inputs.forEach((edge, index) => append(phiInputs, headOf.get(edge.node), phi.inputs[index]?.node ?? phi.id));
  }

  const placed = new Set<number>();
  const blocks = heads.map((head): Block => {
    const belongs = (id: number): boolean => (headOf.get(id) ?? head) === head;
    const inputsToPlace = (id: number): number[] => {
      const node = nodes.get(id)!;
      return node.isHead || node.category === 'phi' ? [] : node.inputs.map((input) => input.node).filter(belongs);
    };
    const rank = (id: number): number => {
      const { category, op } = nodes.get(id)!;
      return id === head
        ? 0
        : category === 'phi'
          ? 1
          : category === 'control' && !/^(Terminate|LoopExit|IfSuccess)$/.test(op)
            ? 3
            : 2;
    };
    const parameters =
      head === start ? (uses.get(head) ?? []).filter((use) => use.kind === 'value').map((use) => use.node) : [];
    const roots = [...members.get(head)!, ...parameters, ...(phiInputs.get(head) ?? [])].filter(belongs);
    const order: number[] = [];
    for (const root of roots.sort((a, b) => rank(a) - rank(b))) postOrder(root, inputsToPlace, placed, order);
    return { nodes: order, successors: (edges.get(head) ?? []).map((next) => indexOf.get(next)!), cold: false };
  });
  const rest = [...nodes.keys()].filter((id) => !placed.has(id) && nodes.get(id)!.op !== 'End');
  return rest.length ? [...blocks, { nodes: rest, successors: [], cold: true }] : blocks;
}
