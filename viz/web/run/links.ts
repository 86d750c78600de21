// The links between the parts of a run: functions, findings, places in the source, shapes and compilations.

import { append } from '../analysis/collections';
import type { State, Store } from '../state';
import { tokensMarking } from '../ui/code';
import { button, html, percent, shorten, span } from '../ui/dom';
import type { Child } from '../ui/dom';
import { lineAround } from '../ui/tokens';
import { describePlace, nameOf } from './report';
import type { Finding, FunctionHistory, Place, RunReport, Shape } from './report';

export type Spot = Pick<Place, 'script' | 'offset'>;

/** A place at which something is known. */
export interface Site {
  place: Place;
  shapes: Set<Shape>;
  findings: Finding[];
}

/** How many characters of a long line are shown before the place, and after it. */
const EXCERPT = { before: 44, after: 100 };
const MAX_DESCRIPTION_LENGTH = 90;

const keyOf = ({ script, offset }: Spot): string => `${script}:${offset}`;

export class Links {
  readonly shapes: Map<number, Shape>;
  private readonly sites = new Map<string, Site>();
  private readonly findings = new Map<number | null, Finding[]>();

  /** `titleOf` gives nothing for a compilation whose graph the page does not hold. */
  constructor(
    readonly report: RunReport,
    readonly store: Store,
    private readonly titleOf: (compilation: number) => string | undefined,
  ) {
    this.shapes = new Map(report.shapes.map((shape) => [shape.id, shape]));
    for (const shape of report.shapes) for (const place of shape.sites) this.addSite(place).shapes.add(shape);
    for (const finding of report.findings) {
      append(this.findings, finding.functionId, finding);
      const site = finding.place && this.addSite(finding.place);
      site?.findings.push(finding);
      for (const shape of finding.shapes.flatMap((id) => this.shapes.get(id) ?? [])) site?.shapes.add(shape);
    }
  }

  private addSite(place: Place): Site {
    const site = this.siteAt(place) ?? { place, shapes: new Set<Shape>(), findings: [] };
    for (const spot of [place, place.generated ?? place]) this.sites.set(keyOf(spot), site);
    return site;
  }

  /** By its place as it was written, or as it ran. */
  siteAt(spot: Spot): Site | undefined {
    return this.sites.get(keyOf(spot));
  }

  findingsOf(functionId: number): Finding[] {
    return this.findings.get(functionId) ?? [];
  }

  share(samples: number): string {
    return percent(samples, this.report.runSamples || 1);
  }

  private link(className: string, changes: Partial<State>, ...children: Child[]): HTMLElement {
    return button({ class: `link ${className}` }, () => this.store.set(changes), ...children);
  }

  /** To its source, beside its findings. */
  toFunction(id: number, text?: string): HTMLElement {
    const history = this.report.functions[id]!;
    const { script = -1, offset = -1 } = this.findingsOf(id)[0]?.place ?? history.place ?? {};
    return this.link(
      text ? '' : 'name',
      { view: 'source', function: id, finding: -1, script, offset },
      text ?? nameOf(history),
    );
  }

  toPlace(place: Place, finding?: Finding, text = describePlace(place)): HTMLElement {
    const { script, offset } = place;
    const chosen = {
      function: finding?.functionId ?? -1,
      finding: finding ? this.report.findings.indexOf(finding) : -1,
    };
    return this.link('to-place', { view: 'source', script, offset, ...chosen }, text);
  }

  /** To the trees, with all the shapes of a site marked. */
  toShapesOf({ place: { script, offset }, shapes }: Site): HTMLElement {
    const text = shapes.size === 1 ? 'Its shape' : `Its ${shapes.size} shapes`;
    return this.link('to-shapes', { view: 'shapes', script, offset, shape: [...shapes][0]!.id }, text);
  }

  toShape(shape: Shape, site?: Spot, text?: string): HTMLElement {
    const { script = -1, offset = -1 } = site ?? {};
    const label = text ? [text] : [span('id', `#${shape.id} `), shorten(shape.description, MAX_DESCRIPTION_LENGTH)];
    return this.link('to-shape', { view: 'shapes', shape: shape.id, script, offset }, ...label);
  }

  toNode({ kind, compilation, node }: Finding): Child {
    if (compilation === null || !this.titleOf(compilation)) return undefined;
    const what = kind === 'deopt' || kind === 'warm-up' ? 'The failed check' : 'Its node';
    const text = `${node ? `${what} in compilation` : 'Compilation'} ${compilation}`;
    return button({ class: 'link to-node' }, () => this.store.open(compilation, node), text);
  }

  /** Its own compilations, the latest first, and then those that inlined it. */
  toCompilations({ events, inlinedIn }: FunctionHistory): HTMLElement[] {
    const chips = (ids: number[], prefix: string): HTMLElement[] =>
      [...new Set(ids)].reverse().map((id) => {
        const title = this.titleOf(id);
        return button({ class: 'chip', title, disabled: !title }, () => this.store.open(id), `${prefix}${id}`);
      });
    const own = events.flatMap(({ kind, compilation }) => (kind === 'compiling' ? compilation! : []));
    return [
      ...chips(own, ''),
      ...chips(
        inlinedIn.map(({ compilation }) => compilation),
        'in ',
      ),
    ];
  }

  /** Its line, or of a long one the part around it. */
  excerpt({ script, offset }: Place): HTMLElement {
    const start = Math.max(0, offset - EXCERPT.before);
    const window = this.report.scripts[script]!.slice(start, offset + EXCERPT.after);
    const line = lineAround(window, offset - start);
    const text = window.slice(line.start, line.end).trimStart();
    const isCut = start > 0 && line.start === 0 && !/^\s/.test(window);
    return html(
      'code',
      { class: 'excerpt' },
      isCut && '…',
      tokensMarking(text, start + line.end - text.length, offset),
    );
  }
}
