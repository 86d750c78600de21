// Lays out a pass's blocks from the left, with a frame around each loop. An edge that skips rows takes a lane on the
// right. A general layout spreads real functions over many screens, takes seconds, and moves every block when one grows.

import { append } from '../analysis/collections';
import { loopsOf } from '../analysis/flow';
import type { Loop } from '../analysis/flow';
import { svg } from '../ui/dom';
import { arrangeInRows } from './flow_rows';
import type { FlowEdge, Region, Rows } from './flow_rows';
import type { Point, Rect, Sprite } from './scene';
import type { ShownGraph } from './shown_graph';

/** From a block's left side to where edges enter it, and where the first leaves. */
export const PORT_OFFSET = 20;
const PORT_SPACING = 24;
const MARGIN = 16;
const INDENT = 20;
const BLOCK_GAP = 18;
const LANE_GAP = 11;
const TRACK_GAP = 8;
const STEM = 14;
const BRANCH_STEM = 24;
const FRAME = { top: 20, bottom: 6, side: 10 };

interface Size {
  width: number;
  height: number;
}

export interface PlacedFlow extends Size {
  rects: Map<number, Rect>;
  /** By header, the outermost first. */
  frames: Map<number, Rect>;
  /** Of horizontal and vertical stretches. That of a back edge runs up the side of its loop's frame. */
  routes: Map<FlowEdge, Point[]>;
}

/** A horizontal stretch of an edge, below a row. */
interface Jog {
  fromX: number;
  toX: number;
  y: number;
}

export function frameSprites({ frames }: PlacedFlow, titles: Map<number, string>): Sprite[] {
  return [...frames].map(([header, bounds]) => ({
    bounds,
    draw: () =>
      svg(
        'g',
        { class: 'loop' },
        svg('rect', { ...bounds, rx: 8 }),
        svg('text', { x: bounds.x + INDENT + PORT_OFFSET + 10, y: bounds.y + 14 }, titles.get(header)),
      ),
  }));
}

const leftOf = (region: Region): number => MARGIN + region.depth * INDENT;
const isBack = ({ from, to }: FlowEdge, { rowOf }: Rows): boolean => rowOf.get(to)! <= rowOf.get(from)!;

/** Gives each jog a height of its own where it meets one with another goal, and returns the room that they take. */
function stack(jogs: Jog[], top: number): number {
  const isRightwards = (jog: Jog): boolean => jog.toX > jog.fromX;
  const bundles = new Map<number, Jog[]>();
  for (const jog of jogs) if (jog.fromX !== jog.toX) append(bundles, isRightwards(jog) ? jog.toX : -jog.toX, jog);
  // In this order, no edge comes down on one that has not yet turned away.
  const rank = ([jog]: Jog[]): number => (isRightwards(jog!) ? -jog!.fromX : jog!.fromX);
  const taken: { left: number; right: number; track: number }[] = [];
  for (const bundle of [...bundles.values()].sort((a, b) => rank(a) - rank(b))) {
    const ends = bundle.flatMap((jog) => [jog.fromX, jog.toX]);
    const [left, right] = [Math.min(...ends), Math.max(...ends)];
    const met = taken.filter((other) => other.left <= right && left <= other.right);
    const track = Math.max(-1, ...met.map((other) => other.track)) + 1;
    taken.push({ left, right, track });
    for (const jog of bundle) jog.y = top + track * TRACK_GAP;
  }
  return Math.max(0, ...taken.map(({ track }) => track + 1)) * TRACK_GAP;
}

class Placer {
  private readonly rects = new Map<number, Rect>();
  private readonly frames = new Map<Region, Rect>();
  /** By the block that they lead to. */
  private readonly lanes = new Map<number, number>();
  private readonly incoming = new Map<number, FlowEdge[]>();
  /** From left to right. */
  private readonly outgoing = new Map<number, FlowEdge[]>();
  /** How far each row reaches so far. */
  private readonly rights: number[] = [];

  constructor(
    private readonly arranged: Rows,
    private readonly edges: FlowEdge[],
    private readonly sizeOf: (block: number) => Size,
  ) {
    for (const edge of edges) if (!isBack(edge, arranged)) append(this.incoming, edge.to, edge);
    const side = (edge: FlowEdge): number => (isBack(edge, arranged) ? -1 : Number(this.skipsRows(edge)));
    for (const edge of edges.toSorted((a, b) => side(a) - side(b))) append(this.outgoing, edge.from, edge);
  }

  place(): PlacedFlow {
    for (const row of this.arranged.rows) this.placeRow(row);
    this.placeLanesAndFrames();
    const jogsByRow = new Map<number, Jog[]>();
    const jogs = new Map(this.edges.map((edge) => [edge, this.jogsOf(edge, jogsByRow)]));
    const height = this.spreadRows(jogsByRow);
    return {
      width: Math.max(0, ...this.rights) + MARGIN,
      height,
      rects: this.rects,
      frames: new Map([...this.frames].reverse().map(([region, rect]) => [region.header!, rect])),
      routes: new Map([...jogs].map(([edge, its]) => [edge, this.route(edge, its)])),
    };
  }

  private portOf(edge: FlowEdge): number {
    const { x, width } = this.rects.get(edge.from)!;
    const exits = this.outgoing.get(edge.from)!;
    const spacing = Math.min(PORT_SPACING, Math.max(width - PORT_OFFSET, 2 * PORT_SPACING) / exits.length);
    return x + PORT_OFFSET + exits.indexOf(edge) * spacing;
  }

  private skipsRows({ from, to }: FlowEdge): boolean {
    return this.arranged.rowOf.get(to)! > this.arranged.rowOf.get(from)! + 1;
  }

  /** In the order of the edges from the row above. A block stays under its predecessor if there is room. */
  private placeRow(row: number[]): void {
    const leftmostEntry = (block: number): number =>
      Math.min(
        Number.MAX_VALUE,
        ...(this.incoming.get(block) ?? []).filter((edge) => !this.skipsRows(edge)).map((edge) => this.portOf(edge)),
      );
    let x = leftOf(this.arranged.regionOf.get(row[0]!)!);
    for (const [index, block] of row.toSorted((a, b) => leftmostEntry(a) - leftmostEntry(b)).entries()) {
      const entry = leftmostEntry(block);
      if (index > 0 && entry < Number.MAX_VALUE) x = Math.max(x, entry - PORT_OFFSET);
      const { width, height } = this.sizeOf(block);
      this.rects.set(block, { x, y: 0, width, height });
      x += width + BLOCK_GAP;
    }
    this.rights.push(x - BLOCK_GAP);
  }

  /** Moves these rows' right edge past a new line, and gives its place. */
  private claim(firstRow: number, lastRow: number, gap: number): number {
    const x = Math.max(...this.rights.slice(firstRow, lastRow + 1)) + gap;
    this.rights.fill(x, firstRow, lastRow + 1);
    return x;
  }

  /** From the inside out, and the short lanes first, so that they nest. */
  private placeLanesAndFrames(): void {
    const { rowOf, regionOf, regions } = this.arranged;
    const lanes = new Map<Region, { to: number; first: number; last: number }[]>();
    for (const [to, edges] of this.incoming) {
      const first = Math.min(...edges.map(({ from }) => rowOf.get(from)!)) + 1;
      let region = regionOf.get(to)!;
      while (region.firstRow >= first && region.parent) region = region.parent;
      if (first < rowOf.get(to)!) append(lanes, region, { to, first, last: rowOf.get(to)! - 1 });
    }
    for (const region of regions) {
      for (const { to, first, last } of lanes.get(region)?.sort((a, b) => a.last - a.first - (b.last - b.first)) ??
        []) {
        this.lanes.set(to, this.claim(first, last, LANE_GAP));
      }
      if (!region.parent) continue;
      const x = leftOf(region.parent);
      this.frames.set(region, {
        x,
        y: 0,
        width: this.claim(region.firstRow, region.lastRow, FRAME.side) - x,
        height: 0,
      });
    }
  }

  private jogsOf(edge: FlowEdge, byRow: Map<number, Jog[]>): Jog[] {
    const { rowOf } = this.arranged;
    const jog = (row: number, fromX: number, toX: number): Jog => {
      const made = { fromX, toX, y: 0 };
      append(byRow, row, made);
      return made;
    };
    const [row, port, target] = [rowOf.get(edge.from)!, this.portOf(edge), this.rects.get(edge.to)!];
    if (isBack(edge, this.arranged)) return [jog(row, port, target.x - INDENT + 7)];
    if (!this.skipsRows(edge)) return [jog(row, port, target.x + PORT_OFFSET)];
    const lane = this.lanes.get(edge.to)!;
    return [jog(row, port, lane), jog(rowOf.get(edge.to)! - 1, lane, target.x + PORT_OFFSET)];
  }

  private spreadRows(jogsByRow: Map<number, Jog[]>): number {
    const opening = new Map<number, Rect[]>();
    const closing = new Map<number, Rect[]>();
    for (const [region, frame] of this.frames) {
      append(opening, region.firstRow, frame);
      append(closing, region.lastRow, frame);
    }
    let y = MARGIN;
    for (const [index, row] of this.arranged.rows.entries()) {
      for (const frame of opening.get(index)?.reverse() ?? []) [frame.y, y] = [y, y + FRAME.top];
      const rects = row.map((block) => this.rects.get(block)!);
      for (const rect of rects) rect.y = y;
      y += Math.max(...rects.map((rect) => rect.height));
      y += row.some((block) => (this.outgoing.get(block)?.length ?? 0) > 1) ? BRANCH_STEM : STEM / 2 + 2;
      y += stack(jogsByRow.get(index) ?? [], y);
      for (const frame of closing.get(index) ?? []) frame.height = (y += FRAME.bottom) - frame.y;
      y += STEM / 2 + 2;
    }
    return y + MARGIN;
  }

  private route(edge: FlowEdge, jogs: Jog[]): Point[] {
    const [from, to] = [this.rects.get(edge.from)!, this.rects.get(edge.to)!];
    const corners = jogs.flatMap(({ fromX, toX, y }) => (fromX === toX ? [] : [fromX, toX].map((x) => ({ x, y }))));
    const { toX } = jogs.at(-1)!;
    const end = isBack(edge, this.arranged) ? [toX, to.x].map((x) => ({ x, y: to.y + 10 })) : [{ x: toX, y: to.y }];
    return [{ x: jogs[0]!.fromX, y: from.y + from.height }, ...corners, ...end];
  }
}

/** A block for which `isEmpty` holds, and that lies on the way from one block to another, becomes part of that edge. */
export function placeFlow(
  { blocks, isFocused }: ShownGraph,
  sizeOf: (block: number) => Size,
  isEmpty: (block: number) => boolean,
): PlacedFlow {
  const shown = new Set(blocks.flatMap((block, index) => (block.nodes.length || !isFocused ? [index] : [])));
  const predecessors = new Map<number, number[]>();
  for (const from of shown) for (const to of blocks[from]!.successors) append(predecessors, to, from);
  const onlyPredecessor = (block: number): number | undefined =>
    predecessors.get(block)?.length === 1 ? predecessors.get(block)![0] : undefined;
  const isPassed = (block: number): boolean =>
    !isFocused &&
    blocks[block]!.successors.length === 1 &&
    blocks[onlyPredecessor(block) ?? -1]?.successors.length === 2 &&
    isEmpty(block);

  const placed = [...shown].filter((block) => !isPassed(block));
  const edges = placed.flatMap((from) =>
    blocks[from]!.successors.flatMap((to): FlowEdge[] =>
      !shown.has(to) ? [] : [isPassed(to) ? { from, to: blocks[to]!.successors[0]!, via: to } : { from, to }],
    ),
  );
  // A rare way out stays beside the test that leads to it, though it is no part of the loop.
  const loops = loopsOf(blocks);
  const loopOf = (block: number): Loop | undefined =>
    loops.get(
      blocks[block]!.cold && blocks[block]!.successors.length === 0 ? (onlyPredecessor(block) ?? block) : block,
    );
  const sortKey = (block: number): number =>
    loopOf(block) === loops.get(block) ? block : onlyPredecessor(block)! + 0.5;
  placed.sort((a, b) => sortKey(a) - sortKey(b));
  return new Placer(arrangeInRows(placed, edges, loopOf), edges, sizeOf).place();
}
