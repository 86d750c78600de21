// The shape transition trees, with where each shape was made and the sites that saw it.

import { append } from '../analysis/collections';
import { Canvas } from '../graph/canvas';
import { squareEdge } from '../graph/edges';
import { exportSvg } from '../graph/export_svg';
import { CHARACTER_WIDTH } from '../graph/scene';
import type { Rect, Scene, Sprite } from '../graph/scene';
import type { Store } from '../state';
import { html, plural, shorten, span, svg } from '../ui/dom';
import type { Child } from '../ui/dom';
import { column, pane } from '../ui/panes';
import { describePlace } from './report';
import type { Place, RunReport, Shape } from './report';

const HEIGHT = 38;
const GAP = { x: 34, y: 12 };
const MARGIN = 16;

const titleOf = (shape: Shape): string => shorten(shape.step.replace(/ \(.*\)$/, ''), 36);
const noteOf = (shape: Shape): string =>
  `#${shape.id}${shape.deprecated ? ', deprecated' : ''}${shape.sites.length ? `, ${plural(shape.sites.length, 'site')}` : ''}`;

function shapeSprite(shape: Shape, bounds: Rect): Sprite {
  const draw = (): SVGElement =>
    svg(
      'g',
      { class: `node box ${shape.sites.length ? 'memory' : 'state'} ${shape.deprecated ? 'deprecated' : ''}` },
      svg('title', {}, shape.description),
      svg('rect', { width: bounds.width, height: HEIGHT, rx: shape.parent ? 10 : 3 }),
      svg('text', { class: 'op', x: 10, y: 16 }, titleOf(shape)),
      svg('text', { class: 'type', x: 10, y: 30.5 }, noteOf(shape)),
    );
  return { id: shape.id, bounds, draw };
}

/** The busiest tree comes first. Steps that the engine took by itself and no site saw, as for Math, are left out. */
function treesOf(shapes: Shape[]): Map<number, Shape[]> {
  const children = new Map<number, Shape[]>();
  for (const shape of shapes) append(children, shape.parent, shape);
  const siteCounts = new Map<number, number>();
  for (const { id, parent, sites } of shapes.toReversed()) {
    siteCounts.set(id, (siteCounts.get(id) ?? 0) + sites.length);
    siteCounts.set(parent, (siteCounts.get(parent) ?? 0) + siteCounts.get(id)!);
  }
  const skipUnseen = (first: Shape): Shape => {
    let [shape, count] = [first, 0];
    for (; shape.parent && !shape.origin && !shape.sites.length && children.get(shape.id)?.length === 1; count++) {
      shape = children.get(shape.id)![0]!;
    }
    return count ? { ...shape, step: `${plural(count, 'step')}, ${shape.step}` } : shape;
  };
  const byUse = (a: Shape, b: Shape): number => siteCounts.get(b.id)! - siteCounts.get(a.id)!;
  return new Map([...children].map(([parent, list]) => [parent, list.toSorted(byUse).map(skipUnseen)]));
}

/** A shape's first child continues its row, so a constructor's fields read from left to right. */
function sceneOf(shapes: Shape[]): Scene {
  const children = treesOf(shapes);
  const [edges, boxes]: [Sprite[], Sprite[]] = [[], []];
  let [right, y] = [0, MARGIN];
  const place = (shape: Shape, parent?: Rect): void => {
    const width = Math.ceil(Math.max(titleOf(shape).length, noteOf(shape).length) * CHARACTER_WIDTH) + 20;
    const bounds = { x: parent ? parent.x + parent.width + GAP.x : MARGIN, y, width, height: HEIGHT };
    right = Math.max(right, bounds.x + width);
    boxes.push(shapeSprite(shape, bounds));
    if (parent) {
      const [from, to] = [
        { x: parent.x + parent.width, y: parent.y + HEIGHT / 2 },
        { x: bounds.x, y: y + HEIGHT / 2 },
      ];
      const bends = from.y === to.y ? [] : [from, to].map((end) => ({ x: from.x + GAP.x / 3, y: end.y }));
      edges.push(squareEdge('flow', [from, ...bends, to]));
    }
    if (!children.has(shape.id)) y += HEIGHT + GAP.y;
    for (const child of children.get(shape.id) ?? []) place(child, bounds);
  };
  for (const root of children.get(0) ?? []) {
    place(root);
    y += GAP.y;
  }
  return { width: right + MARGIN, height: y, sprites: [...edges, ...boxes] };
}

export class ShapesView {
  readonly element: HTMLElement;
  readonly canvas: Canvas;
  private readonly details = html('div', { class: 'inspector' });

  constructor(
    private readonly report: RunReport,
    private readonly store: Store,
  ) {
    this.canvas = new Canvas('Shape transition trees', (id) => store.set({ shape: id ?? 0 }));
    const stage = html(
      'div',
      { class: 'stage' },
      this.canvas.element,
      this.canvas.controls(() => void exportSvg(this.canvas.scene, 'shapes')),
    );
    this.element = html('div', { class: 'columns' }, stage, column('right', [pane('shape', 'Shape', this.details)]));
  }

  show(): void {
    if (this.canvas.scene.sprites.length === 0) this.canvas.show(sceneOf(this.report.shapes), false);
    const shape = this.report.shapes.find(({ id }) => id === this.store.state.shape);
    this.canvas.mark(new Set(shape && [shape.id]));
    if (shape) this.canvas.reveal([shape.id]);
    const hint = this.report.shapes.length
      ? 'Select a shape to see where it was made and which sites saw it.'
      : 'The program made no shapes.';
    this.details.replaceChildren(html('div', {}, shape ? this.describe(shape) : html('p', { class: 'muted' }, hint)));
  }

  /** To the next or previous shape in the picture. */
  walk(direction: number): void {
    const ids = this.canvas.scene.sprites.flatMap((sprite) => sprite.id ?? []);
    this.store.set({ shape: ids.at((ids.indexOf(this.store.state.shape) + direction) % ids.length) ?? 0 });
  }

  private describe({ id, parent, step, description, origin, sites }: Shape): Child[] {
    const places = (title: string, list: Place[]): Child =>
      list.length > 0 &&
      html(
        'section',
        { 'aria-label': title },
        html('h3', {}, title),
        list.map((place) => this.excerpt(place)),
      );
    return [
      html('h2', {}, span('id', `#${id} `), description),
      parent > 0 && html('p', {}, `#${parent} ${step}`),
      places('Made at', origin ? [origin] : []),
      places('Seen at', sites),
    ];
  }

  private excerpt(place: Place): HTMLElement {
    const script = this.report.scripts[place.script]!;
    const before = script.slice(place.offset - Math.min(place.column - 1, 24), place.offset).trimStart();
    const [, word = '', after = ''] = /^([\w$]+|.)(.*)/.exec(script.slice(place.offset, place.offset + 30)) ?? [];
    return html(
      'p',
      {},
      span('muted', describePlace(place)),
      html('code', {}, before, span('mark selected', word), after),
    );
  }
}
