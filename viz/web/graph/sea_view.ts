// The sea of nodes: a box for each node and an arrow for each input.

import { append } from '../analysis/collections';
import { inputsOf, isFixed } from '../model';
import type { Compilation, InputKind, IrNode } from '../model';
import { svg } from '../ui/dom';
import { curvedEdge, squareEdge } from './edges';
import { CHARACTER_WIDTH, boundsOf, centreOf } from './scene';
import type { Point, Rect, Scene, Sprite } from './scene';
import { GAP, layOutSea, nearestFree } from './sea_layout';
import type { Slot, Span } from './sea_layout';
import { ShownGraph, drawRuns, lengthOf } from './shown_graph';
import type { Run, ShowOptions } from './shown_graph';

const MARGIN = 24;
const BOX_HEIGHT = { plain: 22, typed: 32 };
const ROW_GAP = 16;
/** Rows are kept empty for the nodes of other passes, but no more than these in a run. */
const MAX_EMPTY_ROWS = 4;
/** A data edge over more rows takes no lane, and is faint until one of its ends is selected. */
const FAR_ROWS = 14;
const LANE_WIDTH = 8;
const PORTS: Record<InputKind, number> = { control: 0, effect: -14, value: 14, state: 26 };

function textOf(graph: ShownGraph, node: IrNode): { runs: Run[]; type: string } {
  // Arrows say all there is to say of a single input that is shown.
  const values = inputsOf(node, 'value');
  const operands = values.length === 1 && graph.nodes.has(values[0]!) ? [] : graph.operandsOf(node);
  const runs = [{ text: `${node.id} `, className: 'id' }, ...graph.labelOf(node), ...operands];
  return { runs, type: node.category === 'control' ? '' : graph.typeOf(node) };
}

function widthOf(graph: ShownGraph, node: IrNode): number {
  const { runs, type } = textOf(graph, node);
  return Math.ceil(Math.max(lengthOf(runs), type.length) * CHARACTER_WIDTH) + 18;
}

function boxSprite(graph: ShownGraph, node: IrNode, bounds: Rect): Sprite {
  const { width, height } = bounds;
  const draw = (): SVGElement => {
    const { runs, type } = textOf(graph, node);
    const heat = graph.heatOf(node);
    return svg(
      'g',
      { class: `box ${graph.classesOf(node)}` },
      graph.tooltipOf(node),
      svg('rect', { width, height, rx: isFixed(node) ? 3 : 11 }),
      heat > 0 && svg('line', { class: 'heat', x1: 4, x2: 8 + (width - 12) * heat, y1: height, y2: height }),
      drawRuns(runs, (width - lengthOf(runs) * CHARACTER_WIDTH) / 2, type ? 14 : height / 2 + 4),
      type && svg('text', { class: 'type', x: width / 2, y: 27, 'text-anchor': 'middle' }, type),
    );
  };
  return { id: node.id, bounds, draw, isLeaving: graph.changeOf(node.id) === 'removed' };
}

/** The picture of one pass. */
class SeaPicture {
  private readonly boxHeight: number;
  private readonly rects = new Map<number, Rect>();
  /** By the top of a row. */
  private readonly taken = new Map<number, Span[]>();
  /** The tops of the rows that have a node. */
  private readonly tops: number[] = [];
  private readonly rowAt = new Map<number, number>();

  constructor(
    private readonly graph: ShownGraph,
    slots: Map<number, Slot>,
    before?: Map<number, Slot>,
  ) {
    this.boxHeight = graph.options.types ? BOX_HEIGHT.typed : BOX_HEIGHT.plain;
    const leaving = [...(before ?? [])].filter(([id]) => graph.nodes.has(id) && !slots.has(id));
    const rows = [...new Set([...slots, ...leaving].map(([, { row }]) => row))].sort((a, b) => a - b);
    const topOf = new Map<number, number>();
    rows.forEach((row, index) => {
      const step = Math.min(row - (rows[index - 1] ?? row), 1 + (graph.isFocused ? 1 : MAX_EMPTY_ROWS));
      this.tops.push((this.tops.at(-1) ?? MARGIN) + step * (this.boxHeight + ROW_GAP));
      topOf.set(row, this.tops[index]!);
      this.rowAt.set(this.tops[index]!, index);
    });
    for (const [id, { x, row, width }] of slots) this.place(id, x, topOf.get(row)!, width);
    // A removed node steps aside if what replaces it has its place.
    for (const [id, { x, row, width }] of leaving)
      this.place(id, nearestFree(this.taken.get(topOf.get(row)!) ?? [], x, width + GAP), topOf.get(row)!, width);
  }

  scene(): Scene {
    const { graph } = this;
    const nodes = [...graph.nodes.values()].filter(({ id }) => this.rects.has(id));
    const edges = nodes.flatMap((user) => graph.inputsOf(user).map((input) => ({ ...input, user })));
    // Control gets the straightest lanes.
    edges.sort((a, b) => Number(b.kind === 'control') - Number(a.kind === 'control'));
    const arrows = edges.flatMap(({ node, kind, user }) => (this.rects.has(node) ? this.arrow(node, user, kind) : []));
    const boxes = nodes.map((node) => boxSprite(graph, node, this.rects.get(node.id)!));
    const spans = [...this.taken.values()].flat();
    const left = spans.reduce((least, span) => Math.min(least, span.left), spans[0]?.left ?? 0) - MARGIN;
    const right = spans.reduce((most, span) => Math.max(most, span.right), left) + MARGIN;
    const bounds = boundsOf([
      { x: left, y: 0 },
      { x: right, y: (this.tops.at(-1) ?? 0) + this.boxHeight + MARGIN },
    ]);
    return { ...bounds, sprites: [...arrows, ...boxes], start: boxes[0] && { x: centreOf(boxes[0].bounds).x, y: 0 } };
  }

  private place(id: number, centre: number, y: number, width: number): void {
    this.rects.set(id, { x: centre - width / 2, y, width, height: this.boxHeight });
    append(this.taken, y, { left: centre - width / 2, right: centre + width / 2 });
  }

  /** Takes a way down through these rows that meets no box and no other lane. */
  private lane(firstRow: number, lastRow: number, wanted: number): number {
    const tops = this.tops.slice(firstRow, lastRow + 1);
    const x = nearestFree(
      tops.flatMap((top) => this.taken.get(top)!),
      wanted,
      2 * LANE_WIDTH,
    );
    for (const top of tops) append(this.taken, top, { left: x, right: x });
    return x;
  }

  private arrow(input: number, user: IrNode, kind: InputKind): Sprite {
    const [from, to] = [this.rects.get(input)!, this.rects.get(user.id)!];
    const start: Point = { x: centreOf(from).x + PORTS[kind], y: from.y + from.height };
    const end: Point = { x: centreOf(to).x + PORTS[kind], y: to.y };
    const [fromRow, toRow] = [this.rowAt.get(from.y)!, this.rowAt.get(to.y)!];
    // It ties a Phi to its block, or a read to the start because nothing writes what it reads.
    const isLoose =
      kind === 'control' ? user.category === 'phi' : kind === 'effect' && this.graph.nodes.get(input)!.op === 'Start';
    const isRemoved = this.graph.changeOf(user.id) === 'removed';
    const isFar = isLoose ? toRow !== fromRow + 1 : kind !== 'control' && Math.abs(toRow - fromRow) > FAR_ROWS;
    const className = [kind, isRemoved && 'removed', isLoose && 'faint', isFar && 'far'].filter(Boolean).join(' ');

    let sprite: Sprite;
    if (isFar || isRemoved || toRow === fromRow + 1) {
      sprite = curvedEdge(className, [start, end]);
    } else if (toRow > fromRow) {
      const x = this.lane(fromRow + 1, toRow - 1, start.x);
      const through = [this.tops[fromRow + 1]!, this.tops[toRow - 1]! + this.boxHeight].map((y) => ({ x, y }));
      sprite = curvedEdge(className, [start, ...through, end]);
    } else {
      const x = this.lane(toRow, fromRow, start.x);
      const [below, above] = [start.y + ROW_GAP / 3, end.y - (2 * ROW_GAP) / 3];
      const corners = [
        { x: start.x, y: below },
        { x, y: below },
        { x, y: above },
        { x: end.x, y: above },
      ];
      sprite = squareEdge(kind === 'control' && user.isHead ? `${className} back` : className, [
        start,
        ...corners,
        end,
      ]);
    }
    return { ...sprite, ends: [input, user.id], isDetail: kind !== 'control' };
  }
}

/** Lays out all the passes of a compilation at once, for one choice of what to show. */
export class SeaView {
  private readonly slots: Map<number, Slot>[];

  constructor(compilation: Compilation, options: ShowOptions) {
    const graphs = compilation.passes.map(
      (_, pass) => new ShownGraph(compilation, { ...options, pass, changes: false }),
    );
    const widths = new Map<IrNode, number>();
    this.slots = layOutSea(graphs, (graph, node) => {
      if (graph.isFocused || !widths.has(node)) widths.set(node, widthOf(graph, node));
      return widths.get(node)!;
    });
  }

  scene(graph: ShownGraph): Scene {
    const { pass } = graph.options;
    return new SeaPicture(graph, this.slots[pass]!, this.slots[pass - 1]).scene();
  }
}
