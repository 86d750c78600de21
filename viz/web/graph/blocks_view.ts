// The scheduled view: blocks of instructions, as in a listing, joined by the flow of control.

import { append } from '../analysis/collections';
import type { IrNode } from '../model';
import { svg } from '../ui/dom';
import { squareEdge } from './edges';
import { PORT_OFFSET, frameSprites, placeFlow } from './flow_layout';
import { CHARACTER_WIDTH } from './scene';
import type { Point, Rect, Scene, Sprite } from './scene';
import { drawRuns, lengthOf } from './shown_graph';
import type { Run, ShownGraph } from './shown_graph';

const ROW_HEIGHT = 17;
const TITLE_HEIGHT = 20;
const PADDING = 7;
const OUTCOME_SIZE = 14;
const FAR = 400;
const LEAST_HEAT_WIDTH = 4;
const SIGNS = { added: '+', removed: '−', changed: '~' };

interface Row {
  node: IrNode;
  runs: Run[];
  type: string;
}

class BlockText {
  readonly title?: Row;
  readonly rows: Row[];
  readonly width: number;
  readonly height: number;
  private readonly place: string;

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
    if (nodes[0]?.isHead) this.title = { ...this.rows.shift()!, type: '' };
    this.place = graph.placeOf(nodes);
    const lengths = this.rows.map((row) => lengthOf(row.runs) + (row.type ? row.type.length + 2 : 0));
    const length = lengths.reduce(
      (a, b) => Math.max(a, b),
      lengthOf(this.title?.runs ?? []) + this.place.length + this.name().length + 3,
    );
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
        svg(
          'text',
          { x: x + width - PADDING, y: y + 14.5, 'text-anchor': 'end' },
          svg('tspan', { class: 'place' }, `${this.place} `),
          this.name(),
        ),
      );
    const rows = this.rows.map((row, index) => this.rowSprite(row, bounds, TITLE_HEIGHT + 3 + index * ROW_HEIGHT));
    const besideName = {
      ...bounds,
      width: width - PADDING - 4 - `${this.place} ${this.name()}`.length * CHARACTER_WIDTH,
    };
    return [{ bounds, draw: box }, ...(this.title ? [this.rowSprite(this.title, besideName, 1.5)] : []), ...rows];
  }

  private name(): string {
    return `${this.graph.blocks[this.index]!.cold ? 'cold ' : ''}B${this.index}`;
  }

  private rowSprite({ node, runs, type }: Row, block: Rect, top: number): Sprite {
    const width = block.width - 2;
    const heat = this.graph.heatOf(node);
    const draw = (): SVGElement =>
      svg(
        'g',
        { class: `row ${this.graph.classesOf(node)}` },
        this.graph.tooltipOf(node),
        svg('rect', { width, height: ROW_HEIGHT }),
        heat > 0 &&
          svg('line', {
            class: 'heat',
            x1: width,
            x2: width - Math.max(LEAST_HEAT_WIDTH, width * heat),
            y1: ROW_HEIGHT - 1,
            y2: ROW_HEIGHT - 1,
          }),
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

/** Stands for a block that holds nothing but an outcome of the branch above it. */
function outcomeSprite(graph: ShownGraph, node: IrNode, port: Point): Sprite {
  const draw = (): SVGElement =>
    svg(
      'g',
      { class: `box outcome ${graph.classesOf(node)}` },
      graph.tooltipOf(node),
      svg('rect', { width: OUTCOME_SIZE, height: OUTCOME_SIZE, rx: 3 }),
      svg('text', { x: OUTCOME_SIZE / 2, y: 11, 'text-anchor': 'middle' }, node.op.charAt('If'.length)),
    );
  const bounds = { x: port.x - OUTCOME_SIZE / 2, y: port.y + 3, width: OUTCOME_SIZE, height: OUTCOME_SIZE };
  return { id: node.id, isDetail: true, bounds, draw };
}

/** Names the goal of an edge that leads far away, and is a link to it. */
function signpostSprite(graph: ShownGraph, to: number, { x, y }: Point): Sprite {
  const attributes = { class: 'signpost', x: x + 11, y: y + 14, 'data-id': graph.blocks[to]!.nodes[0] };
  return { isDetail: true, bounds: { x, y, width: 80, height: 16 }, draw: () => svg('text', attributes, `to B${to}`) };
}

export function blocksScene(graph: ShownGraph): Scene {
  const texts = graph.blocks.map((_, index) => new BlockText(graph, index));
  const isOutcome = (block: number): boolean =>
    texts[block]!.rows.length === 0 && /^If(True|False)$/.test(texts[block]!.title?.node.op ?? '');
  const flow = placeFlow(graph, (block) => texts[block]!, isOutcome);
  const labels = new Map<number, Sprite[]>();
  const edges = [...flow.routes].map(([{ from, to, via }, route]) => {
    if (via !== undefined) append(labels, from, outcomeSprite(graph, texts[via]!.title!.node, route[0]!));
    const [start, end] = [route[0]!, route.at(-1)!];
    if (
      graph.blocks[from]!.successors.length === 2 &&
      end.y - start.y > FAR &&
      start.x > flow.rects.get(from)!.x + PORT_OFFSET
    )
      append(labels, from, signpostSprite(graph, to, start));
    return squareEdge(to <= from ? 'back' : `flow ${graph.blocks[via ?? to]!.cold ? 'cold' : ''}`, route);
  });
  const blocks = [...flow.rects]
    .sort(([a], [b]) => a - b)
    .flatMap(([block, bounds]) => [...texts[block]!.sprites(bounds), ...(labels.get(block) ?? [])]);
  return {
    x: 0,
    y: 0,
    width: flow.width,
    height: flow.height,
    sprites: [...frameSprites(flow, graph.loopTitles()), ...edges, ...blocks],
  };
}
