// Saves a whole Scene as an SVG file that needs no style sheet, so that Inkscape and LaTeX's converters draw it too.

import { html, svg } from '../ui/dom';
import { withProgress } from '../ui/status';
import { applyMarks, drawSprite } from './scene';
import type { Marks, Scene } from './scene';

const PROPERTIES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-opacity',
  'font-family',
  'font-size',
  'font-style',
  'font-weight',
  'text-decoration-line',
];

function svgText({ x, y, width, height, sprites }: Scene, marks: Marks): string {
  const picture = svg('svg', { class: 'picture', width, height, viewBox: `${x} ${y} ${width} ${height}` });
  picture.append(svg('rect', { class: 'paper', x, y, width, height }));
  for (const sprite of sprites) picture.append(applyMarks(drawSprite(sprite), sprite, marks));
  const stage = html('div', { hidden: true }, picture);
  document.body.append(stage);
  // Each element states only what differs from its parent, from which it inherits the rest.
  const styles = new Map<Element | null, string[]>();
  for (const element of [picture, ...picture.querySelectorAll(':not(title)')]) {
    const style = getComputedStyle(element);
    styles.set(
      element,
      PROPERTIES.map((name) => style.getPropertyValue(name)),
    );
  }
  stage.remove();
  for (const [element, values] of styles) {
    values.forEach((value, index) => {
      if (value !== styles.get(element!.parentElement)?.[index])
        element!.setAttribute(PROPERTIES[index]!.replace('-line', ''), value);
    });
  }
  for (const text of picture.querySelectorAll('text'))
    text.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  // XML allows no control characters, and a label may quote the program.
  return new XMLSerializer().serializeToString(picture).replace(/[^\P{Cc}\n]|[\ufffe\uffff]/gu, '\ufffd');
}

export async function exportSvg(scene: Scene, marks: Marks, name: string): Promise<void> {
  const text = await withProgress('Drawing the SVG file', () => svgText(scene, marks));
  const link = html('a', {
    href: URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' })),
    download: `${name}.svg`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
