// Lays out the shape transition trees.

import { append } from '../analysis/collections';
import { squareEdge } from '../graph/edges';
import { CHARACTER_WIDTH } from '../graph/scene';
import type { Rect, Scene, Sprite } from '../graph/scene';
import { plural, shorten, svg } from '../ui/dom';
import type { Shape } from './report';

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

/** The busiest tree comes first. Steps that the engine took by itself and no site saw, as for Math, are left out unless wanted. */
function treesOf(shapes: Shape[], wanted: Set<number>): Map<number, Shape[]> {
  const children = new Map<number, Shape[]>();
  for (const shape of shapes) append(children, shape.parent, shape);
  const siteCounts = new Map<number, number>();
  for (const { id, parent, sites } of shapes.toReversed()) {
    siteCounts.set(id, (siteCounts.get(id) ?? 0) + sites.length);
    siteCounts.set(parent, (siteCounts.get(parent) ?? 0) + siteCounts.get(id)!);
  }
  const skipUnseen = (first: Shape): Shape => {
    let [shape, count] = [first, 0];
    const isUnseen = ({ id, parent, origin, sites }: Shape): boolean =>
      parent > 0 && !origin && !sites.length && !wanted.has(id);
    for (; isUnseen(shape) && children.get(shape.id)?.length === 1; count++) {
      shape = children.get(shape.id)![0]!;
    }
    return count ? { ...shape, step: `${plural(count, 'step')}, ${shape.step}` } : shape;
  };
  const byUse = (a: Shape, b: Shape): number => siteCounts.get(b.id)! - siteCounts.get(a.id)!;
  return new Map([...children].map(([parent, list]) => [parent, list.toSorted(byUse).map(skipUnseen)]));
}

/** A shape's first child continues its row, so a constructor's fields read from left to right. */
export function shapeScene(shapes: Shape[], wanted: Set<number>): Scene {
  const children = treesOf(shapes, wanted);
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
  return { x: 0, y: 0, width: right + MARGIN, height: y, sprites: [...edges, ...boxes] };
}
