// Draws arrows.

import { svg } from '../ui/dom';
import { boundsOf } from './scene';
import type { Point, Sprite } from './scene';

const HEAD_LENGTH = 6;
const HEAD_HALF_WIDTH = 3.2;

const at = (x: number, y: number): string => `${x.toFixed(1)},${y.toFixed(1)}`;

function arrowhead(tip: Point, dx: number, dy: number): SVGElement {
  const [x, y] = [tip.x - dx * HEAD_LENGTH, tip.y - dy * HEAD_LENGTH];
  const corners = [1, -1].map((side) => at(x + side * dy * HEAD_HALF_WIDTH, y + side * dx * HEAD_HALF_WIDTH));
  return svg('path', { class: 'head', d: `M${at(tip.x, tip.y)}L${corners.join('L')}Z` });
}

function arrow(className: string, path: string, head: SVGElement): SVGElement {
  return svg('g', { class: `edge ${className}` }, svg('path', { class: 'shaft', d: path }), head);
}

/** A smooth arrow that is vertical at each of the points. */
export function curvedEdge(className: string, points: Point[]): Sprite {
  const draw = (): SVGElement => {
    const [first, tip] = [points[0]!, points.at(-1)!];
    const direction = Math.sign(tip.y - points.at(-2)!.y) || 1;
    const shaft = [...points.slice(0, -1), { x: tip.x, y: tip.y - direction * HEAD_LENGTH }];
    const curves = shaft.slice(1).map((to, index) => {
      const from = shaft[index]!;
      const middle = (from.y + to.y) / 2;
      return `C${at(from.x, middle)} ${at(to.x, middle)} ${at(to.x, to.y)}`;
    });
    return arrow(className, `M${at(first.x, first.y)}${curves.join('')}`, arrowhead(tip, 0, direction));
  };
  return { bounds: boundsOf(points), draw };
}

/** An arrow of horizontal and vertical stretches, with rounded corners. */
export function squareEdge(className: string, points: Point[]): Sprite {
  const nudge = (from: Point, to: Point): string => {
    const step = (distance: number): number => Math.sign(distance) * Math.min(6, Math.abs(distance) / 2);
    return at(from.x + step(to.x - from.x), from.y + step(to.y - from.y));
  };
  const draw = (): SVGElement => {
    const corners = points
      .slice(1, -1)
      .map(
        (corner, index) =>
          `L${nudge(corner, points[index]!)}Q${at(corner.x, corner.y)} ${nudge(corner, points[index + 2]!)}`,
      );
    const [first, last, tip] = [points[0]!, points.at(-2)!, points.at(-1)!];
    const head = arrowhead(tip, Math.sign(tip.x - last.x), Math.sign(tip.y - last.y));
    return arrow(className, `M${at(first.x, first.y)}${corners.join('')}L${nudge(tip, last)}`, head);
  };
  return { bounds: boundsOf(points), draw };
}
