// Where a compilation's samples and failed checks lie in the graph of any pass, and how hot that makes its loops.

import type { Compilation, Deopt, IrNode } from '../model';
import { percent, plural } from '../ui/dom';
import { increase, memoize, sum } from './collections';
import { blocksOf, loopsOf } from './flow';
import type { Loop } from './flow';
import { ancestorIn } from './history';

/** Of fewer, a percentage would claim more than is known. */
const FEW_SAMPLES = 20;

export const sampleCountOf = memoize((compilation: Compilation) => sum(compilation.samples.values()));

export function describeHeat(compilation: Compilation, samples: number): string {
  const total = sampleCountOf(compilation);
  return total < FEW_SAMPLES ? `${samples} of ${plural(total, 'sample')}` : percent(samples, total);
}

/** By node. Code was sampled for the nodes of the last pass, and counts for those that they came from. */
export function samplesIn(compilation: Compilation, pass: number): Map<number, number> {
  const samples = new Map<number, number>();
  for (const [id, count] of compilation.samples) {
    const node = ancestorIn(compilation, id, pass);
    if (node !== undefined) increase(samples, node, count);
  }
  return samples;
}

export function deoptsIn(compilation: Compilation, pass: number): Deopt[] {
  return compilation.deopts.map((deopt) => ({
    ...deopt,
    check: ancestorIn(compilation, deopt.check, pass) ?? deopt.check,
  }));
}

export interface LoopSummary {
  block: number;
  head: IrNode;
  /** 1 for a loop that lies in no other. */
  depth: number;
  /** These two include its inner loops. */
  size: number;
  samples: number;
  ownSamples: number;
}

const depthOf = (loop?: Loop): number => (loop ? 1 + depthOf(loop.parent) : 0);

/** The hottest first, by the time outside their inner loops. Without samples, the deepest are the best guess. */
export function loopsIn(compilation: Compilation, pass: number): LoopSummary[] {
  const { nodes } = compilation.passes[pass]!;
  const blocks = blocksOf(compilation.passes[pass]!);
  const samples = samplesIn(compilation, pass);
  const innermost = loopsOf(blocks);
  const samplesOf = (indices: number[]): number =>
    sum(indices.flatMap((index) => blocks[index]!.nodes.map((id) => samples.get(id) ?? 0)));
  const loops = [...new Set(innermost.values())].filter((loop) => blocks[loop.header]!.nodes.length > 0);
  const summaries = loops.map((loop) => ({
    block: loop.header,
    head: nodes.get(blocks[loop.header]!.nodes[0]!)!,
    depth: depthOf(loop),
    size: sum(loop.blocks.map((index) => blocks[index]!.nodes.length)),
    samples: samplesOf(loop.blocks),
    ownSamples: samplesOf(loop.blocks.filter((index) => innermost.get(index) === loop)),
  }));
  return summaries.sort((a, b) => b.ownSamples - a.ownSamples || b.depth - a.depth || a.block - b.block);
}
