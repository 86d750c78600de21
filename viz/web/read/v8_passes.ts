// Reads V8's graph and schedule phases.

import { NOWHERE } from '../model';
import type { Block, Input, InputKind, IrNode, OpDescription, Pass } from '../model';
import type { FilePhase, V8Graph, V8Node } from './format';
import { categoryByName, isHeadByName, shortPhaseName, withoutAddresses } from './op_names';
import { TurboshaftReader } from './turboshaft';

// A context is hidden along with the frame states: nearly every generic op has one, and it says little.
const INPUT_KINDS: Record<string, InputKind> = {
  'frame-state': 'state',
  context: 'state',
  effect: 'effect',
  control: 'control',
};

export class V8Reader {
  readonly passes: Pass[] = [];
  private readonly known = new Map<number, IrNode>();
  private turboshaft?: TurboshaftReader;

  constructor(private readonly ops: Map<string, OpDescription>) {}

  read(phase: FilePhase, following: FilePhase[]): void {
    if (phase.type === 'graph') this.add(phase.name, this.readGraph(phase.data));
    if (phase.type === 'schedule') this.readSchedule(phase.name, phase.data);
    if (phase.type !== 'turboshaft_graph') return;
    this.turboshaft ??= new TurboshaftReader(this.known);
    const { nodes, blocks } = this.turboshaft.read(phase.name, phase.data, following);
    this.add(phase.name, nodes, blocks);
  }

  private add(name: string, nodes: Map<number, IrNode>, blocks?: Block[]): void {
    this.passes.push({ name: shortPhaseName(name), nodes, blocks, rewrites: [], removedBy: new Map(), remarks: [] });
  }

  private readGraph(graph: V8Graph): Map<number, IrNode> {
    const live = graph.nodes.filter((node) => node.live !== false).sort((a, b) => a.id - b.id);
    const inputs = new Map<number, Input[]>(live.map((node) => [node.id, []]));
    for (const edge of [...graph.edges].sort((a, b) => a.index - b.index)) {
      if (!inputs.has(edge.source)) continue;
      inputs.get(edge.target)?.push({ node: edge.source, kind: INPUT_KINDS[edge.type ?? ''] ?? 'value' });
    }
    return new Map(live.map((node) => [node.id, this.readNode(node, inputs.get(node.id)!)]));
  }

  private readNode({ id, opcode, label, type, properties, sourcePosition, origin }: V8Node, inputs: Input[]): IrNode {
    // A node that a reduction made lies at the bytecode of the node that was reduced.
    const subject = origin?.nodeId;
    const inherited = this.known.get(id) ?? this.known.get(subject ?? -1);
    const node: IrNode = {
      ...NOWHERE,
      ...sourcePosition,
      bytecodeOffset: origin?.bytecodePosition ?? inherited?.bytecodeOffset ?? -1,
      id,
      op: opcode,
      label: withoutAddresses(label ?? opcode),
      type: withoutAddresses(type ?? ''),
      inputs,
      category: categoryByName(opcode, inputs),
      isHead: isHeadByName(opcode),
    };
    if (origin && subject !== undefined)
      node.madeBy = { pass: shortPhaseName(origin.phase), rule: origin.reducer, subject, origin: subject };
    this.ops.set(opcode, { meaning: '', properties: properties ?? '' });
    this.known.set(id, node);
    return node;
  }

  private readSchedule(name: string, text: string): void {
    const nodes = new Map<number, IrNode>();
    const blocks: Block[] = [];
    for (const line of text.split('\n')) {
      if (line.startsWith('--- BLOCK')) blocks.push({ nodes: [], successors: [], cold: line.includes('(deferred)') });
      const block = blocks.at(-1);
      const exits = / -> (B\d+(?:, B\d+)*)$/.exec(line);
      if (block && exits) block.successors = exits[1]!.split(', ').map((next) => Number(next.slice(1)));
      const parts = /^\s*(\d+): (\w+)(.*?)(?:\((\d+(?:, \d+)*)\))?(?: : .*)?$/.exec(line.slice(0, exits?.index));
      if (!block || !parts) continue;
      const id = Number(parts[1]);
      const op = parts[2]!;
      // The scheduler copies some nodes, and the copies are in no graph.
      const known = this.known.get(id);
      const inputs = (parts[4]?.split(', ') ?? []).map((input, index) => ({
        node: Number(input),
        kind: known?.inputs[index]?.kind ?? 'value',
      }));
      const copy = {
        ...NOWHERE,
        id,
        op,
        label: withoutAddresses(op + parts[3]!),
        type: '',
        category: categoryByName(op, inputs),
        isHead: isHeadByName(op),
      };
      nodes.set(id, { ...(known ?? copy), inputs });
      block.nodes.push(id);
    }
    for (const block of blocks) block.successors = block.successors.filter((next) => next < blocks.length);
    this.add(name, nodes, blocks);
  }
}
