// What a selection in one pane corresponds to in all the others.

import type { Compilation, Pass, Position } from '../model';
import type { Selection } from '../state';
import { allNodesOf, withAncestors, withDescendants } from './history';

/** Names an offset in the text or the bytecode of one function. */
export const placeKey = (sourceId: number, offset: number): string => `${sourceId}:${offset}`;

export function sourceIdOf(compilation: Compilation, position: Position): number {
  return compilation.inlinings.get(position.inliningId)?.sourceId ?? -1;
}

/** The position, then each call through which it was inlined. */
export function callChain(compilation: Compilation, position: Position): Position[] {
  const chain = new Set([position]);
  for (const link of chain) {
    const call = compilation.inlinings.get(link.inliningId)?.call;
    if (call) chain.add(call);
  }
  return [...chain];
}

export type Emphasis = 'selected' | 'related';

export class Counterparts {
  /** Of any pass. */
  readonly nodes: Set<number>;
  /** Those, and the nodes that they turned into: the listings name only the final graph's. */
  readonly lowered: Set<number>;
  readonly source = new Map<string, Emphasis>();
  readonly bytecode = new Map<string, Emphasis>();

  constructor(
    private readonly compilation: Compilation,
    selection: Selection,
  ) {
    this.nodes = new Set(selection.kind === 'nodes' ? selection.ids : this.nodesAt(selection));
    this.lowered = withDescendants(compilation, this.nodes);
    for (const id of this.nodes) {
      const node = allNodesOf(compilation).get(id);
      callChain(compilation, node ?? { inliningId: -1, bytecodeOffset: -1, scriptOffset: -1 }).forEach(
        (position, depth) => {
          this.mark(sourceIdOf(compilation, position), position, depth === 0 ? 'selected' : 'related');
        },
      );
    }
    if (selection.kind !== 'nodes') this.markBytecodeAt(selection);
  }

  /** The selected nodes that the pass has; for each that it lacks, those that stand for it there. */
  nodesIn(pass: Pass): Set<number> {
    const absent = [...this.nodes].filter((id) => !pass.nodes.has(id));
    const relatives = [...withDescendants(this.compilation, absent), ...withAncestors(this.compilation, absent)];
    return new Set([...this.nodes, ...relatives].filter((id) => pass.nodes.has(id)));
  }

  private nodesAt({ kind, sourceId, offset }: Selection & { kind: 'source' | 'bytecode' }): number[] {
    const isThere = (position: Position): boolean =>
      (kind === 'source' ? position.scriptOffset : position.bytecodeOffset) === offset &&
      sourceIdOf(this.compilation, position) === sourceId;
    return [...allNodesOf(this.compilation).values()]
      .filter((node) => node.category !== 'constant' && callChain(this.compilation, node).some(isThere))
      .map((node) => node.id);
  }

  /** Some bytecodes, such as register moves, leave no node. */
  private markBytecodeAt({ kind, sourceId, offset }: Selection & { kind: 'source' | 'bytecode' }): void {
    this[kind].set(placeKey(sourceId, offset), 'selected');
    for (const line of this.compilation.sources.find((source) => source.id === sourceId)?.bytecode ?? []) {
      if ((kind === 'source' ? line.scriptOffset : line.offset) !== offset) continue;
      this.mark(sourceId, { bytecodeOffset: line.offset, scriptOffset: line.scriptOffset }, 'selected');
    }
  }

  private mark(sourceId: number, position: Omit<Position, 'inliningId'>, emphasis: Emphasis): void {
    const marks = [
      [this.source, placeKey(sourceId, position.scriptOffset)],
      [this.bytecode, placeKey(sourceId, position.bytecodeOffset)],
    ] as const;
    for (const [map, key] of marks) if (map.get(key) !== 'selected') map.set(key, emphasis);
  }
}
