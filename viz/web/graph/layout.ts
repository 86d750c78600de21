// Places boxes in layers with dagre, and routes the links between them.

import { Graph, layout } from '@dagrejs/dagre';
import type { EdgeLabel, GraphLabel, NodeLabel } from '@dagrejs/dagre';
import { append } from '../analysis/collections';
import { centreOf } from './scene';
import type { Point, Rect } from './scene';

const PORT_SPACING = 16;

export interface Box {
  /** The same from pass to pass, so that the boxes keep their order. */
  key: string;
  width: number;
  height: number;
}

/** It leads down, from an earlier box to a later one. */
export interface Link {
  from: string;
  to: string;
  weight: number;
}

export interface Layout {
  width: number;
  height: number;
  rects: Map<string, Rect>;
  routes: Map<Link, Point[]>;
}

/** Spreads the ends that meet one side of a box, in the order in which their routes arrive. */
function spreadPorts(rect: Rect, ends: { port: Point[]; towards: number }[]): void {
  const spacing = Math.min(rect.width / (ends.length + 1), Math.max(PORT_SPACING, rect.width / 4));
  ends.sort((a, b) => a.towards - b.towards);
  ends.forEach(({ port }, index) => {
    for (const point of port) point.x += (index - (ends.length - 1) / 2) * spacing;
  });
}

/** Routes run straight down through each layer and bend only between layers, so they never cross a box. */
function route(
  boxes: Box[],
  links: Link[],
  rects: Map<string, Rect>,
  waypoints: (link: Link) => Point[],
): Map<Link, Point[]> {
  const bottoms = new Map<number, number>();
  for (const { y, height } of boxes.map((box) => rects.get(box.key)!)) {
    bottoms.set(Math.round(y), Math.max(bottoms.get(Math.round(y)) ?? 0, y + height));
  }
  const exits = new Map<Rect, { port: Point[]; towards: number }[]>();
  const entries: typeof exits = new Map();
  const routes = new Map<Link, Point[]>();
  for (const link of links) {
    const [from, to] = [rects.get(link.from)!, rects.get(link.to)!];
    const exit = [from.y + from.height, bottoms.get(Math.round(from.y))!].map((y) => ({ x: centreOf(from).x, y }));
    const entry = [{ x: centreOf(to).x, y: to.y }];
    const between = waypoints(link).flatMap(({ x, y }) => {
      const bottom = bottoms.get(Math.round(y));
      return bottom === undefined
        ? []
        : [
            { x, y },
            { x, y: bottom },
          ];
    });
    append(exits, from, { port: exit, towards: (between[0] ?? entry[0]!).x });
    append(entries, to, { port: entry, towards: (between.at(-1) ?? exit[0]!).x });
    routes.set(link, [...exit, ...between, ...entry]);
  }
  for (const [rect, ends] of [...exits, ...entries]) spreadPorts(rect, ends);
  return routes;
}

export class LayeredLayout {
  // dagre starts from the order that it last gave the same Graph object.
  private readonly graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });

  constructor(private readonly spacing: Pick<GraphLabel, 'nodesep' | 'ranksep' | 'edgesep'>) {}

  place(boxes: Box[], links: Link[]): Layout {
    if (boxes.length === 0) return { width: 0, height: 0, rects: new Map(), routes: new Map() };
    const { graph } = this;
    for (const key of graph.nodes()) graph.removeNode(key);
    graph.setGraph({ ...this.spacing, rankalign: 'top', marginx: 16, marginy: 16 });
    for (const { key, width, height } of boxes) graph.setNode(key, { width, height });
    const labels = new Map(links.map((link): [Link, EdgeLabel] => [link, { weight: link.weight }]));
    const counts = new Map<string, number>();
    for (const [{ from, to }, label] of labels) {
      const count = counts.get(`${from} ${to}`) ?? 0;
      counts.set(`${from} ${to}`, count + 1);
      graph.setEdge(from, to, label, String(count));
    }

    layout(graph);

    const rects = new Map<string, Rect>();
    for (const key of graph.nodes()) {
      const { x = 0, y = 0, width, height } = graph.node(key);
      rects.set(key, { x: x - width / 2, y: y - height / 2, width, height });
    }
    const { width = 0, height = 0 } = graph.graph();
    return {
      width,
      height,
      rects,
      routes: route(boxes, links, rects, (link) => labels.get(link)?.points?.slice(1, -1) ?? []),
    };
  }
}
