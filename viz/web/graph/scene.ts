// A laid-out picture. Its parts are drawn only when they come into view.

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Sprite {
  bounds: Rect;
  /** A detail is left out when the picture is too small to read. */
  isDetail?: boolean;
  /** The node or shape that it stands for. It is then drawn at the origin and moved to its bounds. */
  id?: number;
  /** It has stepped aside for what replaces it, so the picture is not held still by it. */
  isLeaving?: boolean;
  /** The nodes that an edge joins. */
  ends?: [number, number];
  draw(): SVGElement;
}

export interface Scene extends Rect {
  /** From back to front. */
  sprites: Sprite[];
  /** Where to look first if the whole does not fit. */
  start?: Point;
}

/** The ids of the nodes or shapes that are selected, and of those that stand in for them or were found. */
export interface Marks {
  selected: Set<number>;
  related: Set<number>;
}

export function drawSprite(sprite: Sprite): SVGElement {
  const element = sprite.draw();
  if (sprite.id !== undefined) {
    element.setAttribute('transform', `translate(${sprite.bounds.x.toFixed(1)},${sprite.bounds.y.toFixed(1)})`);
    element.setAttribute('data-id', String(sprite.id));
  }
  return element;
}

export function isSelected({ id, ends }: Sprite, { selected }: Marks): boolean {
  return selected.has(id ?? -1) || (ends?.some((end) => selected.has(end)) ?? false);
}

export function applyMarks(element: SVGElement, sprite: Sprite, marks: Marks): SVGElement {
  element.classList.toggle('selected', isSelected(sprite, marks));
  element.classList.toggle('related', !isSelected(sprite, marks) && marks.related.has(sprite.id ?? -1));
  return element;
}

export function boundsOf(points: Point[]): Rect {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function intersects(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function centreOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

/** Of the 12px monospace font that every picture uses. */
export const CHARACTER_WIDTH = ((): number => {
  const context = document.createElement('canvas').getContext('2d')!;
  context.font = `12px ${getComputedStyle(document.documentElement).getPropertyValue('--mono')}`;
  return context.measureText('0'.repeat(100)).width / 100;
})();
