// The scheduled view: blocks of instructions, as in a listing, joined by the flow of control.

import type { IrNode } from '../model';
import { svg } from '../ui/dom';
import { curvedEdge, squareEdge } from './edges';
import { FlowLayout, frameSprites } from './flow_layout';
import type { FlowEdge, PlacedFlow } from './flow_layout';
import { CHARACTER_WIDTH, centreOf } from './scene';
import type { Rect, Scene, Sprite } from './scene';
import { drawRuns, lengthOf } from './shown_graph';
import type { Run, ShownGraph } from './shown_graph';

const ROW_HEIGHT = 17;
const TITLE_HEIGHT = 20;
const PADDING = 7;
const SIGNS = { added: '+', removed: '−', changed: '~' };

interface Row {
  node: IrNode;
  runs: Run[];
  type: string;
}

/** A block's first node, if it only says how the block is reached, shares the title's line. */
const isHead = (node: IrNode): boolean => /^(Start|Merge|Loop|If[A-Z].*)$/.test(node.op);

class BlockText {
  readonly title?: Row;
  readonly rows: Row[];
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly graph: ShownGraph,
    private readonly index: number,
  ) {
    const nodes = graph.blocks[index]!.nodes.map((id) => graph.nodes.get(id)!);
    const digits = nodes.reduce((most, node) => Math.max(most, String(node.id).length), 0);
    this.rows = nodes.map((node) => {
      const change = graph.changeOf(node.id);
      const sign = { text: graph.hasDeoptimized(node.id) ? '!' : change ? SIGNS[change] : ' ', className: 'sign' };
      const id = { text: `${String(node.id).padStart(digits)} `, className: 'id' };
      return { node, runs: [sign, id, ...graph.labelOf(node), ...graph.operandsOf(node)], type: graph.typeOf(node) };
    });
    if (nodes[0] && isHead(nodes[0])) this.title = { ...this.rows.shift()!, type: '' };
    const lengths = this.rows.map((row) => lengthOf(row.runs) + (row.type ? row.type.length + 2 : 0));
    const length = lengths.reduce((a, b) => Math.max(a, b), lengthOf(this.title?.runs ?? []) + this.name().length + 2);
    this.width = Math.ceil(length * CHARACTER_WIDTH) + PADDING + 4;
    this.height = TITLE_HEIGHT + (this.rows.length ? this.rows.length * ROW_HEIGHT + 6 : 0);
  }

  sprites(bounds: Rect): Sprite[] {
    const { x, y, width } = bounds;
    const box = (): SVGElement =>
      svg(
        'g',
        { class: `block ${this.graph.blocks[this.index]!.cold ? 'cold' : ''}` },
        svg('rect', { class: 'body', ...bounds, rx: 4 }),
        svg('rect', { class: 'title', x, y, width, height: TITLE_HEIGHT, rx: 4 }),
        svg('rect', { class: 'outline', ...bounds, rx: 4 }),
        svg('text', { x: x + width - PADDING, y: y + 14.5, 'text-anchor': 'end' }, this.name()),
      );
    const rows = this.rows.map((row, index) => this.rowSprite(row, bounds, TITLE_HEIGHT + 3 + index * ROW_HEIGHT));
    return [{ bounds, draw: box }, ...(this.title ? [this.rowSprite(this.title, bounds, 1.5)] : []), ...rows];
  }

  private name(): string {
    return `${this.graph.blocks[this.index]!.cold ? 'cold ' : ''}B${this.index}`;
  }

  private rowSprite({ node, runs, type }: Row, block: Rect, top: number): Sprite {
    const width = block.width - 2;
    const draw = (): SVGElement =>
      svg(
        'g',
        { class: `row ${this.graph.classesOf(node)}` },
        this.graph.tooltipOf(node),
        svg('rect', { width, height: ROW_HEIGHT }),
        drawRuns(runs, 3, 12.7),
        type && svg('text', { class: 'type', x: width - PADDING + 1, y: 12.7, 'text-anchor': 'end' }, type),
      );
    return {
      id: node.id,
      isDetail: true,
      bounds: { x: block.x + 1, y: block.y + top, width, height: ROW_HEIGHT },
      draw,
    };
  }
}

function edgeSprite(graph: ShownGraph, flow: PlacedFlow, { from, to, route }: FlowEdge): Sprite {
  if (route) return curvedEdge(`flow ${graph.blocks[to]!.cold ? 'cold' : ''}`, route);
  const [latch, header] = [flow.rects.get(from)!, flow.rects.get(to)!];
  const side = (flow.frames.get(to) ?? header).x + 8;
  const [x, bottom, y] = [latch.x + 18, latch.y + latch.height, header.y + TITLE_HEIGHT / 2];
  const corners = [
    { x, y: bottom + 10 },
    { x: side, y: bottom + 10 },
    { x: side, y },
  ];
  return squareEdge('back', [{ x, y: bottom }, ...corners, { x: header.x, y }]);
}

export class BlocksView {
  private readonly layout = new FlowLayout();

  scene(graph: ShownGraph): Scene {
    const texts = graph.blocks.map((_, index) => new BlockText(graph, index));
    const flow = this.layout.place(graph, (block) => ({ width: texts[block]!.width, height: texts[block]!.height }));
    const sprites = [
      ...frameSprites(flow),
      ...flow.edges.map((edge) => edgeSprite(graph, flow, edge)),
      ...[...flow.rects].flatMap(([block, bounds]) => texts[block]!.sprites(bounds)),
    ];
    const [entry] = flow.rects.values();
    return { width: flow.width, height: flow.height, sprites, start: entry && { x: centreOf(entry).x, y: 0 } };
  }
}
