// Builds elements. A string child becomes a text node, and nothing in the page parses markup, so program text stays text.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: (Child | Child[])[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, children);
  element.addEventListener('click', onClick);
  return element;
}

export function span(className: string, ...children: Child[]): HTMLElement {
  return html('span', { class: className }, children);
}

/** An element that index.html has. */
export function part(id: string): HTMLElement {
  return document.getElementById(id)!;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  return `${share.toFixed(share < 10 ? 1 : 0)}%`;
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds >= 100 ? 0 : milliseconds >= 10 ? 1 : 2)} ms`;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}
