// The sea of nodes: a box for each node and an arrow for each input.

import { inputsOf } from '../model';
import type { InputKind, IrNode } from '../model';
import { svg } from '../ui/dom';
import { curvedEdge, squareEdge } from './edges';
import { PORT_OFFSET, frameSprites, placeFlow } from './flow_layout';
import { LayeredLayout } from './layout';
import type { Link } from './layout';
import { CHARACTER_WIDTH, centreOf } from './scene';
import type { Point, Rect, Scene, Sprite } from './scene';
import { drawRuns, lengthOf } from './shown_graph';
import type { Run, ShownGraph } from './shown_graph';

/** A larger graph sprawls, so its nodes are put on a grid for each block. */
const MAX_FREE_NODES = 60;
/** On the grid, a longer edge is faint until one of its ends is selected. */
const FAR = 320;
const MAX_ROW_LENGTH = 3;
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
  arrowOf(edge: SeaEdge, className: string): Sprite;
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

/** It ties a Phi to its block, or a read to the start because nothing writes what it reads. */
function isLoose(graph: ShownGraph, { from, to, kind }: SeaEdge): boolean {
  return kind === 'control'
    ? graph.nodes.get(to)!.category === 'phi'
    : kind === 'effect' && graph.nodes.get(from)!.op === 'Start';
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
  let lastFixedRow = -1;
  for (const id of ids) {
    const node = graph.nodes.get(id)!;
    let row = node.inputs.reduce(
      (below, input) => Math.max(below, (rowOf.get(input.node) ?? -1) + 1),
      isFixed(node) ? lastFixedRow + 1 : 0,
    );
    while (!isFixed(node) && (rows[row]?.length ?? 0) >= MAX_ROW_LENGTH) row++;
    if (isFixed(node)) lastFixedRow = row;
    rowOf.set(id, row);
    (rows[row] ??= []).push(id);
  }
  const cells = new Map<number, Rect>();
  let [right, y] = [0, 0];
  for (const row of rows) {
    const spine = row.find((id) => isFixed(graph.nodes.get(id)!));
    let x = Math.max(2 * PORT_OFFSET, boxes.get(spine ?? -1)?.width ?? 0);
    for (const id of row) {
      const { width, height } = boxes.get(id)!;
      const isOnSpine = id === spine;
      cells.set(id, { x: isOnSpine ? 0 : x + GRID_GAP, y, width, height });
      if (!isOnSpine) x += GRID_GAP + width;
    }
    right = Math.max(right, x);
    y += Math.max(...row.map((id) => boxes.get(id)!.height)) + GRID_GAP;
  }
  return { width: Math.max(right, 1), height: Math.max(y - GRID_GAP, 1), cells };
}

/** From the bottom of the upper node to the top of the lower; control runs down the left, and values down the middle. */
function directRoute(from: Rect, to: Rect, kind: InputKind): Point[] {
  const portOf = (rect: Rect): number =>
    kind === 'control' ? rect.x + PORT_OFFSET : kind === 'effect' ? rect.x + 2 * PORT_OFFSET : centreOf(rect).x + 8;
  const isDown = from.y <= to.y;
  return [
    { x: portOf(from), y: from.y + (isDown ? from.height : 0) },
    { x: portOf(to), y: to.y + (isDown ? 0 : to.height) },
  ];
}

export class SeaView {
  private readonly freeLayout = new LayeredLayout({ nodesep: 18, ranksep: 30, edgesep: 10 });

  scene(graph: ShownGraph): Scene {
    const boxes = new Map([...graph.nodes].map(([id, node]) => [id, new NodeBox(graph, node)]));
    const edges = edgesOf(graph);
    const placement =
      boxes.size <= MAX_FREE_NODES ? this.placeFreely(graph, boxes, edges) : this.placeByBlock(graph, boxes);
    const arrows = edges.map((edge): Sprite => {
      const isRemoved = graph.changeOf(edge.to) === 'removed';
      const isFaint = isLoose(graph, edge);
      const className = `${edge.kind} ${isRemoved ? 'removed' : ''} ${isFaint ? 'faint' : ''}`;
      return {
        ...placement.arrowOf(edge, className),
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
        const isWeak = edge.isBack || graph.changeOf(edge.to) === 'removed' || isLoose(graph, edge);
        return [edge, { from: String(from), to: String(to), weight: isWeak ? 1 : WEIGHTS[edge.kind] }];
      }),
    );
    const sizes = [...boxes].map(([id, { width, height }]) => ({ key: String(id), width, height }));
    const { width, height, rects, routes } = this.freeLayout.place(sizes, [...links.values()]);
    const arrowOf = (edge: SeaEdge, className: string): Sprite => {
      const route = routes.get(links.get(edge)!)!;
      return curvedEdge(className, edge.isBack ? route.toReversed() : route);
    };
    return {
      width,
      height,
      rects: new Map([...rects].map(([key, rect]) => [Number(key), rect])),
      arrowOf,
      background: [],
    };
  }

  private placeByBlock(graph: ShownGraph, boxes: Map<number, NodeBox>): Placement {
    const grids = graph.blocks.map((block) => gridOf(graph, block.nodes, boxes));
    const flow = placeFlow(graph, (block) => grids[block]!);
    const rects = new Map<number, Rect>();
    for (const [block, { x, y }] of flow.rects) {
      for (const [id, cell] of grids[block]!.cells) rects.set(id, { ...cell, x: x + cell.x, y: y + cell.y });
    }
    const blockOf = new Map(graph.blocks.flatMap((block, index) => block.nodes.map((id) => [id, index])));
    const routes = new Map([...flow.routes].map(([{ from, to }, route]) => [`${from} ${to}`, route]));
    const arrowOf = (edge: SeaEdge, className: string): Sprite => {
      const [from, to] = [rects.get(edge.from)!, rects.get(edge.to)!];
      const route = routes.get(`${blockOf.get(edge.from)} ${blockOf.get(edge.to)}`);
      if (route && edge.kind === 'control' && !isLoose(graph, edge) && graph.changeOf(edge.to) !== 'removed') {
        return squareEdge(className, route.with(0, { x: route[0]!.x, y: from.y + from.height }));
      }
      return curvedEdge(`${className} ${Math.abs(to.y - from.y) > FAR ? 'far' : ''}`, directRoute(from, to, edge.kind));
    };
    return { width: flow.width, height: flow.height, rects, arrowOf, background: frameSprites(flow) };
  }
}
