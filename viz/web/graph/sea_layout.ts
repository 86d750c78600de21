// Gives each node of the sea one place for all the passes that it lives through, so that stepping moves nothing sideways.
//
// The graphs of all passes are laid over each other. A node's row is below those of all the inputs that it ever has. In
// a row, two nodes may share a place if they are never there at the same time.

import { append, onCycles, postOrder } from '../analysis/collections';
import { isFixed } from '../model';
import type { Input, IrNode } from '../model';
import type { ShownGraph } from './shown_graph';

export const GAP = 16;
/** A fixed node claims at least so much, so that a chain of narrow and wide ones runs straight. */
const CHAIN_WIDTH = 200;

export interface Span {
  left: number;
  right: number;
}

/** The first pass and the last. */
interface Life {
  first: number;
  last: number;
}

export interface Slot extends Life {
  width: number;
  row: number;
  /** Where the longest chain of control from it ends. */
  lastRow: number;
  /** Of its centre. */
  x: number;
  isFixed: boolean;
  /** It stays just below its block's head. */
  isPhi: boolean;
  inputs: Set<Slot>;
  users: Slot[];
  /** When each control edge to or from it is there. */
  controlInputs: Map<Slot, Life>;
  controlUsers: Map<Slot, Life>;
}

type WidthOf = (graph: ShownGraph, node: IrNode) => number;

/** The centre that is nearest to `wanted`, for something of this width that must keep clear of the spans. */
export function nearestFree(taken: Span[], wanted: number, width: number): number {
  const blocked = { left: -Infinity, right: -Infinity };
  for (const { left, right } of taken.toSorted((a, b) => a.left - b.left)) {
    if (left - width / 2 >= blocked.right) {
      if (blocked.right > wanted || left - width / 2 >= wanted) break;
      blocked.left = left - width / 2;
    }
    blocked.right = Math.max(blocked.right, right + width / 2);
  }
  if (blocked.right <= wanted) return wanted;
  return wanted - blocked.left < blocked.right - wanted - 1 ? blocked.left : blocked.right;
}

function extend(lives: Map<Slot, Life>, slot: Slot, pass: number): void {
  lives.set(slot, { first: lives.get(slot)?.first ?? pass, last: pass });
}

function newSlot({ category }: IrNode, pass: number): Slot {
  return {
    ...{ first: pass, last: pass, width: 0, row: 0, lastRow: 0, x: 0, isFixed: false, isPhi: category === 'phi' },
    ...{ inputs: new Set(), users: [], controlInputs: new Map(), controlUsers: new Map() },
  };
}

/** For each node, its inputs but for those that close a loop, which come later in the schedule. */
function forwardInputs(graph: ShownGraph): Map<number, Input[]> {
  const inputs = new Map<number, Input[]>();
  for (const [id, node] of graph.nodes)
    inputs.set(
      id,
      graph.inputsOf(node).filter((input) => inputs.has(input.node)),
    );
  return inputs;
}

/** A node keeps its slot unless the pass has moved it, as out of a loop, or has put it above one that it was below. */
function chooseSlots(graph: ShownGraph, inputs: Map<number, Input[]>, previous: Map<number, Slot>): Map<number, Slot> {
  const slots = new Map<number, Slot>();
  const moved = new Set<number>();
  const added = new Map<Slot, Slot[]>();
  for (const [id, node] of graph.nodes) {
    const followsMoved = inputs.get(id)!.some((input) => input.kind === 'value' && moved.has(input.node));
    if (graph.hasMoved(id) && (isFixed(node) || followsMoved)) moved.add(id);
    const slot = (!moved.has(id) && previous.get(id)) || newSlot(node, graph.options.pass);
    const unknown = inputs
      .get(id)!
      .map((input) => slots.get(input.node)!)
      .filter((input) => !slot.inputs.has(input));
    if (unknown.length) added.set(slot, unknown);
    slots.set(id, slot);
  }
  const tangled = onCycles([...added.keys()], (slot) => [...slot.inputs, ...(added.get(slot) ?? [])]);
  for (const [id, slot] of slots)
    if (tangled.has(slot)) slots.set(id, newSlot(graph.nodes.get(id)!, graph.options.pass));
  return slots;
}

/** By pass, then by node. */
function gatherSlots(graphs: ShownGraph[], widthOf: WidthOf): Map<number, Slot>[] {
  let slots = new Map<number, Slot>();
  return graphs.map((graph, pass) => {
    const inputs = forwardInputs(graph);
    slots = chooseSlots(graph, inputs, slots);
    for (const [id, slot] of slots) {
      const node = graph.nodes.get(id)!;
      slot.last = pass;
      slot.width = Math.max(slot.width, widthOf(graph, node));
      slot.isFixed ||= isFixed(node);
      for (const { node: input, kind } of inputs.get(id)!) {
        slot.inputs.add(slots.get(input)!);
        if (kind !== 'control' || slot.isPhi) continue;
        extend(slot.controlInputs, slots.get(input)!, pass);
        extend(slots.get(input)!.controlUsers, slot, pass);
      }
    }
    return slots;
  });
}

/** Fixed nodes go as high as they can, and floating ones just above their first user. */
function assignRows(slots: Slot[]): void {
  const [seen, order] = [new Set<Slot>(), [] as Slot[]];
  for (const slot of slots) postOrder(slot, ({ inputs }) => [...inputs], seen, order);
  for (const slot of order) {
    for (const input of slot.inputs) {
      slot.row = Math.max(slot.row, input.row + 1);
      input.users.push(slot);
    }
  }
  for (const slot of order.reverse()) {
    slot.lastRow = [...slot.controlUsers.keys()].reduce((row, user) => Math.max(row, user.lastRow), slot.row);
    if (slot.isFixed || slot.isPhi || slot.users.length === 0) continue;
    slot.row = slot.users.reduce((row, user) => Math.min(row, user.row), Infinity) - 1;
  }
}

/** A chain of control runs straight down, and keeps the way to its next link clear. The other nodes fill in beside it. */
function assignColumns(slots: Slot[]): void {
  // In a row, the first choice goes to the final graph, and there to the main line of control.
  slots.sort((a, b) => a.row - b.row || b.last - a.last || b.lastRow - a.lastRow);
  const taken = new Map<number, (Span & Life)[]>();
  const place = (slot: Slot, wanted: number, claim: number): void => {
    const rivals = (taken.get(slot.row) ?? []).filter(({ first, last }) => first <= slot.last && slot.first <= last);
    slot.x = nearestFree(rivals, wanted, claim + GAP);
    const { x, first, last } = slot;
    append(taken, slot.row, { left: x - claim / 2 - GAP / 2, right: x + claim / 2 + GAP / 2, first, last });
  };
  for (const slot of slots.filter(({ isFixed }) => isFixed)) {
    const inputs = [...slot.controlInputs].sort(
      ([a, lifeOfA], [b, lifeOfB]) => lifeOfB.last - lifeOfA.last || Math.abs(a.x) - Math.abs(b.x),
    );
    place(slot, inputs[0]?.[0].x ?? 0, Math.max(slot.width, CHAIN_WIDTH));
    for (const [user, life] of slot.controlUsers) {
      for (let row = slot.row + 1; row < user.row; row++)
        append(taken, row, { left: slot.x - 2, right: slot.x + 2, ...life });
    }
  }
  for (const slot of slots.filter(({ isPhi }) => isPhi))
    place(slot, [...slot.inputs].findLast(({ isFixed }) => isFixed)?.x ?? 0, slot.width);
  // A floating node goes above its user, or else below its last input.
  const floating = slots.filter(({ isFixed, isPhi }) => !isFixed && !isPhi);
  for (const slot of floating) slot.x = [...slot.inputs].sort((a, b) => b.row - a.row)[0]?.x ?? 0;
  for (const slot of floating.reverse())
    place(slot, slot.users.findLast(({ row }) => row === slot.row + 1)?.x ?? slot.x, slot.width);
}

export function layOutSea(graphs: ShownGraph[], widthOf: WidthOf): Map<number, Slot>[] {
  const byPass = gatherSlots(graphs, widthOf);
  const slots = [...new Set(byPass.flatMap((inPass) => [...inPass.values()]))];
  assignRows(slots);
  assignColumns(slots);
  return byPass;
}
