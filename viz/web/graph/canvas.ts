// Shows a Scene as SVG that can be panned and zoomed. Only the sprites near the view are in the document.

import { button, html, svg } from '../ui/dom';
import type { Shortcut } from '../ui/keys';
import { setViewpointSaver } from '../ui/viewpoint';
import { exportSvg } from './export_svg';
import { applyMarks, centreOf, drawSprite, intersects, isSelected } from './scene';
import type { Marks, Point, Rect, Scene, Sprite } from './scene';

const MIN_SCALE = 0.004;
const MAX_SCALE = 4;
const DETAIL_SCALE = 0.3;
const READABLE_SCALE = 0.62;
const DRAG_THRESHOLD = 4;
const PAN_STEP = 80;
/** In pixels, what is revealed keeps so far from the edges, and from the controls along the lower one. */
const CLEARANCE = { edge: 6, bottom: 44 };

const median = (numbers: number[]): number => numbers.sort((a, b) => a - b)[numbers.length >> 1] ?? 0;

export class Canvas {
  readonly element: HTMLElement;
  scene: Scene = { x: 0, y: 0, width: 0, height: 0, sprites: [] };
  /** That of a saved picture. */
  name = 'picture';
  private readonly layer = svg('g');
  private readonly picture = svg('svg', { class: 'picture' }, this.layer);
  private rects = new Map<number, Rect>();
  private drawn = new Map<Sprite, SVGElement>();
  private marks: Marks = { selected: new Set(), related: new Set() };
  /** The point of the scene that is at the element's top left corner. */
  private origin: Point = { x: 0, y: 0 };
  private scale = 1;

  constructor(label: string, onClick: (id: number | undefined, isAdding: boolean) => void) {
    this.element = html(
      'div',
      { class: 'canvas', tabindex: 0, role: 'application', 'aria-label': label },
      this.picture,
    );
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.listenForDrags(onClick);
    this.element.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    setViewpointSaver(this.element, () => {
      const { origin, scale } = this;
      return () => {
        this.scale = scale;
        this.moveTo(origin.x, origin.y);
      };
    });
  }

  /** With `keepPlace`, what the old scene shares with it stays where it is on the screen, as far as it can. */
  show(scene: Scene, keepPlace: boolean): void {
    const old = this.rects;
    const leaving = new Set(
      [...this.scene.sprites, ...scene.sprites].flatMap(({ id, isLeaving }) => (isLeaving ? id : [])),
    );
    this.scene = scene;
    this.rects = new Map(
      scene.sprites.flatMap((sprite) => (sprite.id === undefined ? [] : [[sprite.id, sprite.bounds]])),
    );
    const survivors = [...old].filter(([id]) => keepPlace && this.rects.has(id) && !leaving.has(id));
    if (survivors.length === 0) return this.frame();

    const anchors = this.anchorsAmong(survivors);
    const shift = (axis: 'x' | 'y'): number =>
      median(anchors.map((id) => this.rects.get(id)![axis] - old.get(id)![axis]));
    const [dx, dy] = [shift('x'), shift('y')];
    this.moveTo(this.origin.x + dx, this.origin.y + dy);
    if (this.scale < DETAIL_SCALE || matchMedia('(prefers-reduced-motion)').matches) return;
    for (const [{ id, bounds }, element] of this.drawn) {
      const from = old.get(id ?? -1);
      const corners = from && [{ x: from.x + dx, y: from.y + dy }, bounds];
      if (corners)
        element.animate(
          { transform: corners.map(({ x, y }) => `translate(${x}px,${y}px)`) },
          { duration: 180, easing: 'ease-out' },
        );
    }
  }

  /** Those that are selected and in view; else all that are in view; else the nearest. */
  private anchorsAmong(survivors: [number, Rect][]): number[] {
    const view = this.view();
    const inView = survivors.filter(([, rect]) => intersects(rect, view)).map(([id]) => id);
    const selected = inView.filter((id) => this.marks.selected.has(id));
    if (inView.length) return selected.length ? selected : inView;
    const distance = ([, { x, y }]: [number, Rect]): number => Math.hypot(x - centreOf(view).x, y - centreOf(view).y);
    return [survivors.reduce((a, b) => (distance(b) < distance(a) ? b : a))[0]];
  }

  mark(selected: Set<number>, related = new Set<number>()): void {
    this.marks = { selected, related };
    this.draw();
  }

  has(id: number): boolean {
    return this.rects.has(id);
  }

  /** Brings the first of these wholly into view, unless one is there. */
  reveal(ids: Iterable<number>): void {
    const rects = [...ids].flatMap((id) => this.rects.get(id) ?? []);
    if (!rects[0]) return;
    const isLegible = this.scale >= DETAIL_SCALE;
    const near = isLegible ? rects.filter((rect) => intersects(rect, this.view())) : [];
    if (near.length === 0) {
      this.scale = Math.max(this.scale, READABLE_SCALE);
      this.centreOn(centreOf(rects[0]));
    }
    const moves = (near.length ? near : [rects[0]]).map((rect) => this.moveToShow(rect));
    const least = moves.reduce((a, b) => (Math.hypot(b.x, b.y) < Math.hypot(a.x, a.y) ? b : a));
    this.moveTo(this.origin.x + least.x, this.origin.y + least.y);
  }

  /** Of what is too large, the top left is shown. */
  private moveToShow({ x, y, width, height }: Rect): Point {
    const view = this.view();
    const [edge, bottom] = [CLEARANCE.edge / this.scale, CLEARANCE.bottom / this.scale];
    return {
      x: Math.min(x - edge - view.x, Math.max(0, x + width + edge - view.x - view.width)),
      y: Math.min(y - edge - view.y, Math.max(0, y + height + bottom - view.y - view.height)),
    };
  }

  export(): void {
    void exportSvg(this.scene, this.marks, this.name);
  }

  private fit(): void {
    this.scale = Math.max(MIN_SCALE, this.fittingScale());
    this.centreOn(centreOf(this.scene));
  }

  private zoom(factor: number, around: Point = centreOf(this.view())): void {
    const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor));
    const ratio = this.scale / scale;
    this.scale = scale;
    this.moveTo(around.x - (around.x - this.origin.x) * ratio, around.y - (around.y - this.origin.y) * ratio);
  }

  shortcuts(): Shortcut[] {
    const step = (key: string, back: string, forth: string): number =>
      PAN_STEP * (Number(key === forth) - Number(key === back));
    const pan = (key: string): void =>
      this.panBy(step(key, 'ArrowLeft', 'ArrowRight'), step(key, 'ArrowUp', 'ArrowDown'));
    return [
      {
        keys: ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'],
        label: 'arrows',
        meaning: 'pan; so do dragging and the wheel',
        run: pan,
      },
      {
        keys: ['+', '=', '-'],
        label: '+ -',
        meaning: 'zoom; so does the wheel with Ctrl',
        run: (key) => this.zoom(key === '-' ? 0.8 : 1.25),
      },
      { keys: ['e'], meaning: 'save the picture as SVG', run: () => this.export() },
      { keys: ['0'], meaning: 'show the whole picture', run: () => this.fit() },
    ];
  }

  controls(): HTMLElement {
    return html(
      'div',
      { class: 'zoom segmented' },
      button({ 'aria-label': 'Zoom out' }, () => this.zoom(0.8), '−'),
      button({ 'aria-label': 'Zoom in' }, () => this.zoom(1.25), '+'),
      button({ title: 'Show the whole picture (0)' }, () => this.fit(), 'Fit'),
      button({ title: 'Save the picture as SVG' }, () => this.export(), 'SVG'),
    );
  }

  private fittingScale(): number {
    return Math.min(1.15, this.element.clientWidth / this.scene.width, this.element.clientHeight / this.scene.height);
  }

  private frame(): void {
    if (this.fittingScale() >= READABLE_SCALE) return this.fit();
    const { x, width, start = this.scene } = this.scene;
    this.scale = Math.min(1, Math.max(READABLE_SCALE + 0.2, this.element.clientWidth / width));
    const view = this.view();
    const left =
      view.width >= width
        ? (width - view.width) / 2
        : Math.min(width - view.width, Math.max(0, start.x - x - view.width / 2));
    this.moveTo(x + left, start.y);
  }

  private view(): Rect {
    return {
      ...this.origin,
      width: this.element.clientWidth / this.scale,
      height: this.element.clientHeight / this.scale,
    };
  }

  private centreOn({ x, y }: Point): void {
    const { width, height } = this.view();
    this.moveTo(x - width / 2, y - height / 2);
  }

  private panBy(pixelsRight: number, pixelsDown: number): void {
    this.moveTo(this.origin.x + pixelsRight / this.scale, this.origin.y + pixelsDown / this.scale);
  }

  private moveTo(x: number, y: number): void {
    this.origin = { x, y };
    this.draw();
  }

  private draw(): void {
    const { x, y, width, height } = this.view();
    const near = { x: x - 100, y: y - 100, width: width + 200, height: height + 200 };
    const isDetailed = this.scale >= DETAIL_SCALE;
    this.layer.setAttribute('transform', `scale(${this.scale}) translate(${-x},${-y})`);
    this.picture.classList.toggle('distant', !isDetailed);
    const drawn = new Map<Sprite, SVGElement>();
    for (const sprite of this.scene.sprites) {
      if (!intersects(sprite.bounds, near)) continue;
      if (sprite.isDetail && !isDetailed && !isSelected(sprite, this.marks)) continue;
      drawn.set(sprite, applyMarks(this.drawn.get(sprite) ?? drawSprite(sprite), sprite, this.marks));
    }
    for (const [sprite, element] of this.drawn) if (!drawn.has(sprite)) element.remove();
    let next = this.layer.firstChild;
    for (const element of drawn.values()) {
      if (element === next) next = next.nextSibling;
      else this.layer.insertBefore(element, next);
    }
    this.drawn = drawn;
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) return this.panBy(event.deltaX, event.deltaY);
    const { left, top } = this.element.getBoundingClientRect();
    const pointer = {
      x: this.origin.x + (event.clientX - left) / this.scale,
      y: this.origin.y + (event.clientY - top) / this.scale,
    };
    this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), pointer);
  }

  private listenForDrags(onClick: (id: number | undefined, isAdding: boolean) => void): void {
    let grip: (Point & { isDragging: boolean }) | undefined;
    this.element.addEventListener('pointerdown', (event) => {
      if (event.button === 0) grip = { x: event.clientX, y: event.clientY, isDragging: false };
    });
    this.element.addEventListener('pointermove', ({ clientX: x, clientY: y, pointerId, buttons }) => {
      if (!grip || !buttons || (!grip.isDragging && Math.hypot(x - grip.x, y - grip.y) < DRAG_THRESHOLD)) return;
      this.element.setPointerCapture(pointerId);
      this.panBy(grip.x - x, grip.y - y);
      grip = { x, y, isDragging: true };
    });
    this.element.addEventListener('pointerup', (event) => {
      const id = (event.target as Element).closest('[data-id]')?.getAttribute('data-id');
      if (grip && !grip.isDragging) onClick(id ? Number(id) : undefined, event.shiftKey);
      grip = undefined;
    });
  }
}
