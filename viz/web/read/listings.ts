// Reads the LLVM IR, the register allocation and the machine code, and finds the nodes that each line comes from.

import { append } from '../analysis/collections';
import type { ListingLine, Pass } from '../model';
import type { FilePhase } from './format';

/** One of Seafan's lines ends in a comment with its node's id. */
export function readListing(text: string): ListingLine[] {
  if (!text) return [];
  return text
    .trimEnd()
    .split('\n')
    .map((line) => {
      const link = / ;;? #(\d+)$/.exec(line);
      return link ? { text: line.slice(0, link.index).trimEnd(), nodes: [Number(link[1])] } : { text: line, nodes: [] };
    });
}

/** Calls `link` for each instruction, with what `changes` has for the last offset up to its own. */
function forEachStretch<Value>(
  lines: ListingLine[],
  changes: Map<number, Value>,
  link: (line: ListingLine, value?: Value) => void,
): void {
  let value: Value | undefined;
  for (const line of lines) {
    if (line.offset === undefined) continue;
    if (changes.has(line.offset)) value = changes.get(line.offset);
    link(line, value);
  }
}

/** The nodes of the code that starts at each offset, by V8's map of its instructions. */
function nodesByInstructions(phases: FilePhase[]): Map<number, number[]> | undefined {
  const maps = phases.filter((phase) => phase.type === 'instructions');
  const ranges = maps.find((map) => map.nodeIdToInstructionRange)?.nodeIdToInstructionRange;
  if (!ranges || phases.findLast(({ type }) => /graph|schedule/.test(type))?.type === 'turboshaft_graph')
    return undefined;
  const nodesOf = new Map<number, number[]>();
  for (const [id, [first, end]] of Object.entries(ranges)) {
    for (let instruction = first; instruction < end; instruction++) append(nodesOf, instruction, Number(id));
  }
  const starts = maps.find((map) => map.instructionOffsetToPCOffset)?.instructionOffsetToPCOffset ?? {};
  return new Map(Object.entries(starts).map(([instruction, { gap }]) => [gap, nodesOf.get(Number(instruction)) ?? []]));
}

/** Turboshaft has no such map, so an instruction gets the nodes of its block that share its source position. */
function nodesByPositions(phases: FilePhase[], lines: ListingLine[], last: Pass): Map<number, number[]> {
  const code = phases.find((phase) => phase.type === 'disassembly');
  const blocksAt = new Map<number, number[]>();
  for (const [block, offset] of Object.entries(code?.blockIdToOffset ?? {})) append(blocksAt, offset, Number(block));
  const table = /^Source positions:\n.*\n((?: +[0-9a-f]+ +\d+.*\n)*)/m.exec(code?.data ?? '')?.[1] ?? '';
  const rows = [...table.matchAll(/^ +([0-9a-f]+) +(\d+)/gm)];
  const positions = new Map<ListingLine, number | undefined>();
  const positionsAt = new Map(rows.map(([, offset, position]) => [parseInt(offset!, 16), Number(position)]));
  forEachStretch(lines, positionsAt, (line, position) => positions.set(line, position));

  const nodesAt = new Map<number, number[]>();
  forEachStretch(lines, blocksAt, (line, blocks = []) => {
    const nodes = blocks.flatMap((block) => last.blocks?.[block]?.nodes ?? []).map((id) => last.nodes.get(id)!);
    const there = nodes.filter(
      (node) => node.scriptOffset === positions.get(line) && !node.isHead && !/state|constant|phi/.test(node.category),
    );
    nodesAt.set(
      line.offset!,
      there.map((node) => node.id),
    );
  });
  return nodesAt;
}

export function readAssembly(phases: FilePhase[], last: Pass): ListingLine[] {
  const lines = phases.flatMap((phase) => (phase.type === 'disassembly' ? readListing(phase.data) : []));
  // The offset is enough: the address and the bytes would push the instruction out of a narrow pane.
  for (const line of lines) {
    const parts = /^0x[0-9a-f]+\s+([0-9a-f]+)\s+[0-9a-f]+\s+(.*)$/.exec(line.text);
    if (parts) [line.offset, line.text] = [parseInt(parts[1]!, 16), `${parts[1]!.padStart(4)}  ${parts[2]!}`];
  }
  const layout = phases.flatMap((phase) => (phase.type === 'instructions' && phase.codeOffsetsInfo) || [])[0];
  if (!layout) return lines;
  const nodesAt = nodesByInstructions(phases) ?? nodesByPositions(phases, lines, last);
  forEachStretch(lines, nodesAt, (line, nodes = []) => (line.nodes = line.offset! < layout.outOfLineCode ? nodes : []));
  return lines;
}
