// The sea of nodes: a box for each node and an arrow for each input.

import { inputsOf } from '../model';
import type { InputKind, IrNode } from '../model';
import { svg } from '../ui/dom';
import { curvedEdge } from './edges';
import { FlowLayout, frameSprites } from './flow_layout';
import { LayeredLayout } from './layout';
import type { Link } from './layout';
import { CHARACTER_WIDTH, centreOf } from './scene';
import type { Point, Rect, Scene, Sprite } from './scene';
import { drawRuns, lengthOf } from './shown_graph';
import type { Run, ShownGraph } from './shown_graph';

/** A larger graph takes dagre too long, so only its blocks are laid out, and their nodes are put on a grid. */
const MAX_FREE_NODES = 160;
const GRID_GAP = 20;
const WEIGHTS: Record<InputKind, number> = { control: 8, effect: 3, value: 1, state: 1 };

interface SeaEdge {
  from: number;
  to: number;
  kind: InputKind;
  /** It closes a loop. */
  isBack: boolean;
}

interface Placement {
  width: number;
  height: number;
  rects: Map<number, Rect>;
  routeOf(edge: SeaEdge): Point[];
  background: Sprite[];
}

class NodeBox {
  readonly width: number;
  readonly height: number;
  private readonly runs: Run[];
  private readonly type: string;

  constructor(
    private readonly graph: ShownGraph,
    private readonly node: IrNode,
  ) {
    // Arrows say all there is to say of a single input that is shown.
    const values = inputsOf(node, 'value');
    const operands = values.length === 1 && graph.nodes.has(values[0]!) ? [] : graph.operandsOf(node);
    this.runs = [{ text: `${node.id} `, className: 'id' }, ...graph.labelOf(node), ...operands];
    this.type = node.category === 'control' ? '' : graph.typeOf(node);
    this.width = Math.ceil(Math.max(lengthOf(this.runs), this.type.length) * CHARACTER_WIDTH) + 18;
    this.height = this.type ? 36 : 24;
  }

  sprite(bounds: Rect): Sprite {
    const { graph, node, width, height } = this;
    const floats = node.category !== 'control' && inputsOf(node, 'control').length === 0;
    const draw = (): SVGElement =>
      svg(
        'g',
        { class: `box ${graph.classesOf(node)}` },
        graph.tooltipOf(node),
        svg('rect', { width, height, rx: floats || node.category === 'phi' ? 12 : 3 }),
        drawRuns(this.runs, (width - lengthOf(this.runs) * CHARACTER_WIDTH) / 2, 16),
        this.type && svg('text', { class: 'type', x: width / 2, y: 29.5, 'text-anchor': 'middle' }, this.type),
      );
    return { id: node.id, bounds, draw };
  }
}

function edgesOf(graph: ShownGraph): SeaEdge[] {
  const order = new Map([...graph.nodes.keys()].map((id, index) => [id, index]));
  return [...graph.nodes.values()].flatMap(({ id, inputs }) =>
    inputs
      .filter(({ node, kind }) => node !== id && order.has(node) && (kind !== 'state' || graph.options.states))
      .map(({ node, kind }) => ({ from: node, to: id, kind, isBack: order.get(node)! > order.get(id)! })),
  );
}

/** Fixed nodes go down the left of the grid; each other node sits to the right, in the row after its last input. */
function gridOf(
  graph: ShownGraph,
  ids: number[],
  boxes: Map<number, NodeBox>,
): { width: number; height: number; cells: Map<number, Rect> } {
  const rows: number[][] = [];
  const rowOf = new Map<number, number>();
  const isFixed = (node: IrNode): boolean =>
    node.category === 'control' || (node.category !== 'phi' && inputsOf(node, 'control').length > 0);
  let spineWidth = 0;
  let lastFixedRow = -1;
  for (const id of ids) {
    const node = graph.nodes.get(id)!;
    let row = node.inputs.reduce(
      (below, input) => Math.max(below, (rowOf.get(input.node) ?? -1) + 1),
      isFixed(node) ? lastFixedRow + 1 : 0,
    );
    while (!isFixed(node) && (rows[row]?.length ?? 0) >= 4) row++;
    if (isFixed(node)) [lastFixedRow, spineWidth] = [row, Math.max(spineWidth, boxes.get(id)!.width)];
    rowOf.set(id, row);
    (rows[row] ??= []).push(id);
  }
  const cells = new Map<number, Rect>();
  let [right, y] = [spineWidth, 0];
  for (const row of rows) {
    let x = spineWidth;
    for (const id of row) {
      const { width, height } = boxes.get(id)!;
      const isOnSpine = isFixed(graph.nodes.get(id)!);
      cells.set(id, { x: isOnSpine ? (spineWidth - width) / 2 : x + GRID_GAP, y, width, height });
      if (!isOnSpine) x += GRID_GAP + width;
    }
    right = Math.max(right, x);
    y += Math.max(...row.map((id) => boxes.get(id)!.height)) + GRID_GAP;
  }
  return { width: Math.max(right, 1), height: Math.max(y - GRID_GAP, 1), cells };
}

/** From the bottom of the upper node to the top of the lower; values keep off the middle, where control runs. */
function directRoute(from: Rect, to: Rect, kind: InputKind): Point[] {
  const shift = kind === 'control' ? 0 : kind === 'effect' ? -14 : 22;
  const isDown = from.y <= to.y;
  return [
    { x: centreOf(from).x + shift, y: from.y + (isDown ? from.height : 0) },
    { x: centreOf(to).x + shift, y: to.y + (isDown ? 0 : to.height) },
  ];
}

export class SeaView {
  private readonly freeLayout = new LayeredLayout({ nodesep: 18, ranksep: 30, edgesep: 10 });
  private readonly flowLayout = new FlowLayout();

  scene(graph: ShownGraph): Scene {
    const boxes = new Map([...graph.nodes].map(([id, node]) => [id, new NodeBox(graph, node)]));
    const edges = edgesOf(graph);
    const placement =
      boxes.size <= MAX_FREE_NODES ? this.placeFreely(graph, boxes, edges) : this.placeByBlock(graph, boxes);
    const arrows = edges.map((edge): Sprite => {
      const isRemoved = graph.changeOf(edge.to) === 'removed';
      const isFaint = graph.nodes.get(edge.to)!.category === 'phi' && edge.kind === 'control';
      const className = `${edge.kind} ${isRemoved ? 'removed' : ''} ${isFaint ? 'faint' : ''}`;
      return {
        ...curvedEdge(className, placement.routeOf(edge)),
        ends: [edge.from, edge.to],
        isDetail: edge.kind !== 'control',
      };
    });
    const nodes = [...boxes].map(([id, box]) => box.sprite(placement.rects.get(id)!));
    const { width, height, background } = placement;
    return {
      width,
      height,
      sprites: [...background, ...arrows, ...nodes],
      start: nodes[0] && { x: centreOf(nodes[0].bounds).x, y: 0 },
    };
  }

  private placeFreely(graph: ShownGraph, boxes: Map<number, NodeBox>, edges: SeaEdge[]): Placement {
    const links = new Map(
      edges.map((edge): [SeaEdge, Link] => {
        const [from, to] = edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to];
        const isLoose = edge.isBack || graph.changeOf(edge.to) === 'removed';
        return [edge, { from: String(from), to: String(to), weight: isLoose ? 1 : WEIGHTS[edge.kind] }];
      }),
    );
    const sizes = [...boxes].map(([id, { width, height }]) => ({ key: String(id), width, height }));
    const { width, height, rects, routes } = this.freeLayout.place(sizes, [...links.values()]);
    const routeOf = (edge: SeaEdge): Point[] => {
      const route = routes.get(links.get(edge)!)!;
      return edge.isBack ? [...route].reverse() : route;
    };
    return {
      width,
      height,
      rects: new Map([...rects].map(([key, rect]) => [Number(key), rect])),
      routeOf,
      background: [],
    };
  }

  private placeByBlock(graph: ShownGraph, boxes: Map<number, NodeBox>): Placement {
    const grids = graph.blocks.map((block) => gridOf(graph, block.nodes, boxes));
    const flow = this.flowLayout.place(graph, (block) => ({
      width: grids[block]!.width,
      height: grids[block]!.height,
    }));
    const rects = new Map<number, Rect>();
    for (const [block, { x, y }] of flow.rects) {
      for (const [id, cell] of grids[block]!.cells) rects.set(id, { ...cell, x: x + cell.x, y: y + cell.y });
    }
    const routeOf = ({ from, to, kind }: SeaEdge): Point[] => directRoute(rects.get(from)!, rects.get(to)!, kind);
    return { width: flow.width, height: flow.height, rects, routeOf, background: frameSprites(flow) };
  }
}
