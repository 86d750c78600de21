// Reads the graphs of Turboshaft, the later half of V8's compiler.
//
// They are lists of blocks, with no control edges, and every phase numbers its ops afresh. So that they read like the
// other graphs, a block gets a head, the ops with effects are chained, and a copy of an op keeps that op's id.

import { append } from '../analysis/collections';
import { NOWHERE } from '../model';
import type { Block, Input, IrNode } from '../model';
import type { FilePhase, TurboshaftGraph, TurboshaftNode } from './format';
import { categoryByName, shortPhaseName, withoutAddresses } from './op_names';

const HEADS: Record<string, string> = { LOOP: 'Loop', MERGE: 'Merge' };
/** V8 draws effects as dominoes. These are blank but for "depends on a check". */
const NO_EFFECTS = /^(\u{1F063}{2}\s){3}.\s_\s_$/u;

const SIBLING_DISTANCES = [0, 1, 2, 3, 4];

/** What the phases after a graph say of its ops, by the name of the phase. */
function notesOn(following: FilePhase[]): Map<string, Map<number, string>> {
  const notes = new Map<string, Map<number, string>>();
  for (const phase of following) {
    if (phase.type !== 'turboshaft_custom_data') break;
    if (phase.data_target === 'operations')
      notes.set(phase.name, new Map(phase.data.map(({ key, value }) => [key, value])));
  }
  return notes;
}

export class TurboshaftReader {
  /** The nodes of the graph before, by V8's number for them. */
  private previous: Map<number, IrNode>;
  private isFirst = true;
  private nextId: number;
  /** By the id of the block's last op. */
  private readonly headIds = new Map<number, number>();

  constructor(seaOfNodes: Map<number, IrNode>) {
    this.previous = seaOfNodes;
    this.nextId = [...seaOfNodes.keys()].reduce((a, b) => Math.max(a, b), 0) + 1;
  }

  read(phase: string, graph: TurboshaftGraph, following: FilePhase[]): { nodes: Map<number, IrNode>; blocks: Block[] } {
    const notes = notesOn(following);
    const taken = new Set<number>();
    const byNumber = new Map<number, IrNode>();
    const members = new Map<number, TurboshaftNode[]>();
    for (const op of graph.nodes) {
      const properties = notes.get('Properties')?.get(op.id) ?? op.properties ?? '';
      const type = notes.get('Types')?.get(op.id) ?? notes.get('Representations')?.get(op.id)?.slice(1, -1) ?? '';
      const label = withoutAddresses(op.title + properties).replace(', FeedbackSource(INVALID)', '');
      byNumber.set(op.id, { ...this.identify(phase, op, label, taken), type, alias: `${op.id} in V8's file` });
      append(members, op.block_id, op);
    }
    for (const { source, target } of graph.edges) {
      const input = byNumber.get(source);
      if (input)
        byNumber.get(target)?.inputs.push({ node: input.id, kind: input.category === 'state' ? 'state' : 'value' });
    }

    const listed = graph.blocks.filter(({ id }) => members.has(id));
    const indexOf = new Map(listed.map(({ id }, index) => [id, index]));
    const lists = listed.map(({ id, type }, index) =>
      this.chain(index ? (HEADS[type] ?? 'Block') : 'Start', members.get(id)!, byNumber),
    );
    const blocks = lists.map((list): Block => ({ nodes: list.map(({ id }) => id), successors: [], cold: false }));
    listed.forEach(({ predecessors }, index) => {
      for (const from of predecessors.flatMap((id) => indexOf.get(id) ?? [])) {
        blocks[from]!.successors.push(index);
        lists[index]![0]!.inputs.push({ node: lists[from]!.at(-1)!.id, kind: 'control' });
      }
    });
    [this.previous, this.isFirst] = [byNumber, false];
    return { nodes: new Map(lists.flat().map((node) => [node.id, node])), blocks };
  }

  /** An op that a phase leaves under its number keeps the origin that an earlier phase gave it. */
  private identify(phase: string, op: TurboshaftNode, label: string, taken: Set<number>): IrNode {
    const isInPlace = !this.isFirst && op.origin?.phase !== phase && this.previous.get(op.id)?.op === op.title;
    const number = isInPlace ? op.id : (op.origin?.nodeId ?? NaN);
    // The projections of an op name that op as their origin, though they are copies of those that follow it.
    const sibling = SIBLING_DISTANCES.map((distance) => this.previous.get(number + distance)).find(
      (node) => /^(Projection|(Make)?Tuple|DidntThrow)$/.test(op.title) && node?.label === label && !taken.has(node.id),
    );
    const parent = (!this.isFirst && sibling) || this.previous.get(number);
    const isCopy = parent?.op === op.title && !taken.has(parent.id);
    const id = isCopy ? parent.id : this.nextId++;
    taken.add(id);
    const made = parent && { pass: shortPhaseName(phase), rule: '', subject: parent.id, origin: parent.id };
    const { inliningId, bytecodeOffset, scriptOffset } = parent ?? NOWHERE;
    return {
      ...{ inliningId, bytecodeOffset, scriptOffset, ...op.sourcePosition },
      ...{ id, op: op.title, label, type: '', inputs: [], isHead: false },
      category: categoryByName(op.title, []),
      madeBy: isCopy ? parent.madeBy : made,
    };
  }

  /** The block's nodes, after a head of that name. */
  private chain(name: string, ops: TurboshaftNode[], byNumber: Map<number, IrNode>): IrNode[] {
    const nodes = ops.map(({ id }) => byNumber.get(id)!);
    const last = nodes.at(-1)!;
    if (!this.headIds.has(last.id)) this.headIds.set(last.id, this.nextId++);
    const head: IrNode = {
      ...(name === 'Loop' ? last : NOWHERE),
      ...{ id: this.headIds.get(last.id)!, op: name, label: name, type: '', inputs: [], isHead: true },
      ...{ category: 'control', madeBy: undefined, alias: `B${ops[0]!.block_id} in V8's file` },
    };
    let control: Input = { node: head.id, kind: 'control' };
    nodes.forEach((node, index) => {
      if (node.category === 'phi') node.inputs.push({ node: head.id, kind: 'control' });
      const floats = /phi|state|constant/.test(node.category) || NO_EFFECTS.test(ops[index]!.op_effects ?? '');
      if (floats && node !== last) return;
      node.inputs.push(control);
      node.category = categoryByName(node.op, node.inputs);
      control = { node: node.id, kind: 'control' };
    });
    return [head, ...nodes];
  }
}
