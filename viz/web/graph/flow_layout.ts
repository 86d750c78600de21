// Lays out a pass's blocks with a frame around each loop.

import { loopsOf } from '../analysis/flow';
import type { Loop } from '../analysis/flow';
import { svg } from '../ui/dom';
import { LayeredLayout } from './layout';
import type { Link } from './layout';
import type { Point, Rect, Sprite } from './scene';
import type { ShownGraph } from './shown_graph';

export interface FlowEdge {
  from: number;
  to: number;
  /** Missing for a back edge, which runs up the side of its loop's frame. */
  route?: Point[];
}

export interface PlacedFlow {
  width: number;
  height: number;
  /** By block. Empty blocks have none while the picture is focused. */
  rects: Map<number, Rect>;
  /** By header. */
  frames: Map<number, Rect>;
  edges: FlowEdge[];
}

export function frameSprites({ frames }: PlacedFlow): Sprite[] {
  return [...frames].map(([header, bounds]) => ({
    bounds,
    draw: () =>
      svg(
        'g',
        { class: 'loop' },
        svg('rect', { ...bounds, rx: 10 }),
        svg('text', { x: bounds.x + 10, y: bounds.y + 15 }, `loop B${header}`),
      ),
  }));
}

export class FlowLayout {
  private readonly layered = new LayeredLayout({ nodesep: 30, ranksep: 38, edgesep: 16 });

  place({ blocks, options }: ShownGraph, sizeOf: (block: number) => { width: number; height: number }): PlacedFlow {
    const shown = new Set(blocks.flatMap((block, index) => (block.nodes.length || !options.only ? [index] : [])));
    const keyOf = (block: number): string => blocks[block]!.head;
    const groupOf = (loop?: Loop): string | undefined => loop && `loop ${keyOf(loop.header)}`;
    const loopOf = loopsOf(blocks);
    const loops = new Set([...shown].flatMap((block) => loopOf.get(block) ?? []));
    for (const loop of loops) if (loop.parent) loops.add(loop.parent);

    const edges = [...shown].flatMap((from) =>
      blocks[from]!.successors.filter((to) => shown.has(to)).map((to) => ({ from, to })),
    );
    const links = new Map<FlowEdge, Link>();
    for (const edge of edges) {
      const isMain = !blocks[edge.to]!.cold && loopOf.get(edge.to) === loopOf.get(edge.from);
      if (edge.from < edge.to) links.set(edge, { from: keyOf(edge.from), to: keyOf(edge.to), weight: isMain ? 3 : 1 });
    }
    const { width, height, rects, routes } = this.layered.place(
      [...shown].map((block) => ({ key: keyOf(block), ...sizeOf(block), group: groupOf(loopOf.get(block)) })),
      [...links.values()],
      [...loops].map((loop) => ({ key: groupOf(loop)!, parent: groupOf(loop.parent) })),
    );
    for (const [edge, link] of links) edge.route = routes.get(link);
    const outermostFirst = [...loops].sort((a, b) => a.header - b.header);
    return {
      width,
      height,
      rects: new Map([...shown].map((block) => [block, rects.get(keyOf(block))!])),
      frames: new Map(outermostFirst.map((loop) => [loop.header, rects.get(groupOf(loop)!)!])),
      edges,
    };
  }
}
