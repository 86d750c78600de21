// Rebuilds the graph after each of Seafan's passes from the changes that the file lists.

import type { InputKind, IrNode, OpDescription, Pass, Rewrite } from '../model';
import type { FilePhase, SeafanNode } from './format';
import { categoryByName } from './op_names';

const INPUT_KINDS: Record<string, InputKind> = { v: 'value', s: 'state', e: 'effect', c: 'control' };

export class SeafanReader {
  readonly passes: Pass[] = [];
  private readonly rewrites: Rewrite[] = [];

  constructor(private readonly ops: Map<string, OpDescription>) {}

  read(phase: FilePhase): void {
    if (phase.type !== 'graph') return;
    const changes = phase.seafan;
    if (!changes) throw new Error('it has no member "seafan"');
    const previous = this.passes.at(-1);
    const rewrites = changes.rewrites.map((rewrite) => ({ origin: rewrite.subject, ...rewrite, pass: phase.name }));
    for (const rewrite of rewrites) this.rewrites.push(rewrite);

    const isSame = changes.nodes.length + changes.removed.length + changes.blocks.length === 0;
    const nodes = previous && isSame ? previous.nodes : new Map(previous?.nodes);
    const removedBy = new Map<number, Rewrite>();
    for (const removed of changes.removed) {
      nodes.delete(removed.id);
      const rewrite = this.rewrites[removed.removedBy];
      if (rewrite) removedBy.set(removed.id, rewrite);
    }
    for (const node of changes.nodes) nodes.set(node.id, this.readNode(node));

    const blocks = changes.blocks.length ? changes.blocks : (previous?.blocks ?? []);
    blocks.forEach((block, index) => {
      const stranger = block.nodes.find((id) => !nodes.has(id));
      if (stranger !== undefined) throw new Error(`block ${index} lists node ${stranger}, which is not in the graph`);
      if (block.successors.some((next) => !blocks[next])) throw new Error(`block ${index} leads to no block`);
    });
    const { milliseconds, remarks } = changes;
    this.passes.push({ name: phase.name, milliseconds, nodes, blocks, rewrites, removedBy, remarks });
  }

  private readNode(node: SeafanNode): IrNode {
    const inputs = node.inputs.map((id, index) => ({
      node: id,
      kind: INPUT_KINDS[node.inputKinds.charAt(index)] ?? 'value',
    }));
    const op = this.ops.get(node.op);
    const category = op?.kind ?? categoryByName(node.op, inputs);
    return { ...node, inputs, category, isHead: op?.placement === 'head', madeBy: this.rewrites[node.madeBy] };
  }
}
