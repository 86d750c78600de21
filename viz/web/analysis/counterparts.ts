// What a selection in one pane corresponds to in all the others.

import { isShared } from '../model';
import type { BytecodeLine, Compilation, IrNode, ListingLine, Position } from '../model';
import type { PlaceSelection, Selection } from '../state';
import { closure, memoize } from './collections';
import { blocksOf, usesIn } from './flow';
import { allNodesOf, ancestorIn, livesIn, offspringIn, replacementOf, withDescendants } from './history';
import { callChain, placeKey, sourceIdOf } from './places';

/** What is related stands in for the selection, or is a call that it came through. */
export type Emphasis = 'selected' | 'related';

export interface Marked {
  ids: Set<number>;
  emphasis: Emphasis;
  /** Why these are marked, if they are only related; or why none is. */
  note: string;
}

const nodesWithLines = memoize((listing: ListingLine[]) => new Set(listing.flatMap((line) => line.nodes)));

export class Counterparts {
  /** Of any pass. */
  readonly nodes: Set<number>;
  readonly source = new Map<string, Emphasis>();
  readonly bytecode = new Map<string, Emphasis>();

  constructor(
    private readonly compilation: Compilation,
    selection: Selection,
  ) {
    if (selection.kind === 'nodes') {
      this.nodes = new Set(selection.ids.filter((id) => allNodesOf(compilation).has(id)));
      for (const id of this.nodes) this.markNode(allNodesOf(compilation).get(id)!);
    } else {
      this.markPlaces(selection);
      this.nodes = new Set(this.nodesAt(selection));
      for (const id of this.nodes) this.markNode(allNodesOf(compilation).get(id)!, selection);
    }
  }

  /** The selected nodes that the pass has; for each that it lacks, the one that it comes from or those that it became. */
  nodesIn(pass: number): Set<number> {
    const { compilation } = this;
    const { nodes } = compilation.passes[pass]!;
    const isYetToCome = (id: number): boolean => livesIn(compilation).get(id)!.first > pass;
    const earlier = [...this.nodes].filter(isYetToCome).flatMap((id) => ancestorIn(compilation, id, pass) ?? []);
    const later = closure(this.nodes, (id) => (nodes.has(id) ? [] : (offspringIn(compilation).get(id) ?? [])));
    return new Set([...later, ...earlier].filter((id) => nodes.has(id)));
  }

  /** The nodes of the pass that have taken over from selected ones that are gone. */
  replacementsIn(pass: number): number[] {
    const { nodes } = this.compilation.passes[pass]!;
    const heirs = closure(this.nodes, (id) =>
      nodes.has(id)
        ? []
        : [...(offspringIn(this.compilation).get(id) ?? []), replacementOf(this.compilation, id) ?? id],
    );
    return [...heirs].filter((id) => nodes.has(id));
  }

  /** The nodes whose lines to mark. Many nodes have no code of their own, and then their nearest relatives' is marked. */
  linesIn(listing: ListingLine[]): Marked {
    const { compilation } = this;
    const last = compilation.passes.at(-1)!;
    const hasLines = (id: number): boolean => nodesWithLines(listing).has(id);
    const descendants = [...withDescendants(compilation, this.nodes)];
    const kept = descendants.filter((id) => last.nodes.has(id));
    const heirs = kept.length ? kept : this.replacementsIn(compilation.passes.length - 1);
    const users = closure(heirs, (id) =>
      hasLines(id) ? [] : (usesIn(last.nodes).get(id) ?? []).map((use) => use.node),
    );
    const neighbours = blocksOf(last).flatMap(({ nodes }) => (nodes.some((id) => users.has(id)) ? nodes : []));
    const choices: [Iterable<number>, Emphasis, string][] = [
      [descendants, 'selected', ''],
      [users, 'related', kept.length ? 'no code; its users' : 'removed; what replaced it'],
      [neighbours, 'related', 'no code; its block'],
    ];
    for (const [candidates, emphasis, note] of choices) {
      const ids = new Set([...candidates].filter(hasLines));
      if (ids.size) return { ids, emphasis, note };
    }
    return { ids: new Set(), emphasis: 'related', note: this.nodes.size ? 'optimized away' : '' };
  }

  /** Some bytecodes, such as register moves, leave no node. Those of the same expression stand in for them. */
  private nodesAt(selection: PlaceSelection): number[] {
    const found = [...allNodesOf(this.compilation).values()].filter(
      (node) => !isShared(node) && callChain(this.compilation, node).some(this.testOf(selection)),
    );
    const working = found.filter((node) => node.category !== 'state');
    if (working.length || selection.kind === 'source') return (working.length ? working : found).map(({ id }) => id);
    const places = selection.places.flatMap(({ sourceId, offset }) =>
      this.bytecodeOf(sourceId).flatMap((line) =>
        line.offset === offset && line.scriptOffset >= 0 ? { sourceId, offset: line.scriptOffset } : [],
      ),
    );
    return places.length ? this.nodesAt({ kind: 'source', places }) : found.map(({ id }) => id);
  }

  private readonly testOf = memoize(({ kind, places }: PlaceSelection) => {
    const keys = new Set(places.map(({ sourceId, offset }) => placeKey(sourceId, offset)));
    const field = kind === 'source' ? 'scriptOffset' : 'bytecodeOffset';
    return (position: Position) => keys.has(placeKey(sourceIdOf(this.compilation, position), position[field]));
  });

  private bytecodeOf(sourceId: number): BytecodeLine[] {
    return this.compilation.sources.find((source) => source.id === sourceId)?.bytecode ?? [];
  }

  private markPlaces({ kind, places }: PlaceSelection): void {
    for (const { sourceId, offset } of places) {
      this[kind].set(placeKey(sourceId, offset), 'selected');
      for (const line of this.bytecodeOf(sourceId)) {
        if ((kind === 'source' ? line.scriptOffset : line.offset) !== offset) continue;
        this.mark(sourceId, { bytecodeOffset: line.offset, scriptOffset: line.scriptOffset }, 'selected');
      }
    }
  }

  /** For a node with no place of its own, those of its users are marked. */
  private markNode(node: IrNode, within?: PlaceSelection): void {
    const { compilation } = this;
    const hasPlace = !isShared(node) && (node.scriptOffset >= 0 || node.bytecodeOffset >= 0);
    const { nodes } = compilation.passes[livesIn(compilation).get(node.id)!.last]!;
    const users = hasPlace ? [] : (usesIn(nodes).get(node.id) ?? []).map((use) => nodes.get(use.node)!);
    const working = users.filter((user) => user.category !== 'state');
    for (const placed of hasPlace ? [node] : working.length ? working : users) {
      for (const position of callChain(compilation, placed)) {
        const isOwn = within ? this.testOf(within)(position) : position === node;
        this.mark(sourceIdOf(compilation, position), position, isOwn ? 'selected' : 'related');
      }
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
