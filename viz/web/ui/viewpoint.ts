// Notes how far things are scrolled and panned, so that coming back shows the same.

export type Restore = () => void;

const SCROLLERS = '.scroller, .pane > div, .canvas';
const savers = new WeakMap<Element, () => Restore>();

/** For an element that does not scroll as others do. */
export function setViewpointSaver(element: Element, save: () => Restore): void {
  savers.set(element, save);
}

export function saveViewpoint(root: Element): Restore {
  const restores = [root, ...root.querySelectorAll(SCROLLERS)].map((element) => {
    const { scrollLeft, scrollTop } = element;
    return savers.get(element)?.() ?? (() => element.scrollTo(scrollLeft, scrollTop));
  });
  return () => restores.forEach((restore) => restore());
}
