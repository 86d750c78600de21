// A whole script, with the time of each line, beside what is known of the chosen function and site.

import { increase } from '../analysis/collections';
import { GUTTER_WIDTH, gutter, rowsOf, tokensOf } from '../ui/code';
import type { Row } from '../ui/code';
import { html, plural, span } from '../ui/dom';
import type { Child } from '../ui/dom';
import { LineList } from '../ui/line_list';
import type { Line } from '../ui/line_list';
import { column, pane } from '../ui/panes';
import { term, withTerms } from '../ui/terms';
import { splitLines } from '../ui/tokens';
import { activityKeys, totalOf } from './activities';
import { findingCard } from './findings';
import type { Links, Site } from './links';
import { describePlace, nameOf } from './report';
import type { FunctionHistory, RunReport } from './report';

/**
 * The call tree has a line's own time, which says nothing of the rows of a minified line. Findings have exact places,
 * and also the time of the builtins that are called there.
 */
function samplesByRow({ profile, functions, findings }: RunReport, script: number, rows: Row[]): number[] {
  const [own, found] = [new Map<number, number>(), new Map<number, number>()];
  for (const { functionId, positionTicks = [] } of profile.nodes) {
    if (functions[functionId ?? -1]?.place?.script !== script) continue;
    for (const { line, ticks } of positionTicks) increase(own, line - 1, ticks);
  }
  for (const { place, samples } of findings) {
    if (samples && place?.script === script)
      increase(
        found,
        rows.findLastIndex(({ offset }) => offset <= place.offset),
        samples,
      );
  }
  return rows.map(({ line }, index) => {
    const isWholeLine = line !== undefined && (rows[index + 1] ?? rows[0]!).line !== undefined;
    return Math.max(found.get(index) ?? 0, isWholeLine ? (own.get(line) ?? 0) : 0);
  });
}

export class SourceView {
  readonly element: HTMLElement;
  private readonly menu: HTMLSelectElement;
  private readonly list = new LineList('Source');
  private readonly details = html('div', { class: 'inspector' });
  private script?: number;
  private shownChoice = '';

  constructor(private readonly links: Links) {
    const options = links.report.scriptNames.map((name) => html('option', {}, name));
    this.menu = html('select', { 'aria-label': 'File' }, options);
    this.menu.addEventListener('change', () =>
      links.store.set({ script: this.menu.selectedIndex, offset: -1, function: -1, finding: -1 }),
    );
    const side = column('right', [pane('about', 'Findings', this.details)]);
    side.classList.add('broad');
    const text = html(
      'section',
      { id: 'script', class: 'script-pane' },
      html('div', { class: 'toolbar' }, this.menu),
      this.list.element,
    );
    this.element = html('div', { class: 'columns' }, text, side);
  }

  show(): void {
    const { report, store } = this.links;
    const { offset, function: functionId, finding } = store.state;
    const choice = [store.state.script, offset, functionId, finding, store.pickCount].join();
    if (choice === this.shownChoice) return;
    this.shownChoice = choice;
    const script =
      store.state.script in report.scripts ? store.state.script : (report.functions[0]?.place?.script ?? 0);
    if (script !== this.script) this.list.show(this.linesOf(script));
    this.menu.selectedIndex = this.script = script;
    this.list.reveal();

    const [history, site] = [report.functions[functionId], this.links.siteAt({ script, offset })];
    const inScript = report.findings.filter(({ place, cold }) => place?.script === script && !cold);
    const findings = history ? this.links.findingsOf(functionId) : (site?.findings ?? inScript);
    const cards = findings.map((one, index) =>
      findingCard(one, this.links, finding < 0 ? index === 0 : one === report.findings[finding]),
    );
    const lack = findings.length === 0 && !site && html('p', { class: 'muted' }, 'Nothing was found here.');
    this.details.replaceChildren(
      html('div', {}, history && this.describeFunction(history), cards, lack, site && this.describeSite(site)),
    );
    this.details.scrollTop = 0;
    const current = cards[findings.indexOf(report.findings[finding]!)];
    current?.classList.add('current');
    current?.scrollIntoView({ block: 'nearest' });
  }

  private describeFunction(history: FunctionHistory): Child[] {
    const { links } = this;
    const compilations = links.toCompilations(history);
    const [own, total] = [totalOf(history.samples), history.totalSamples];
    return [
      html('h2', {}, nameOf(history), ' ', span('muted', describePlace(history.place))),
      html('p', {}, term('Self time'), ` ${links.share(own)}, `, term('total time'), ` ${links.share(total)}`),
      activityKeys(history.samples, links.report.runSamples),
      history.refusal && html('p', {}, withTerms(`It was not optimized: ${history.refusal}`)),
      compilations.length > 0 && html('p', {}, term('Compilations'), ' ', compilations),
    ];
  }

  private describeSite({ place, shapes }: Site): Child {
    const items = [...shapes].map((shape) => html('li', {}, this.links.toShape(shape, place)));
    const title = html('h3', {}, withTerms(`The site at ${describePlace(place)} saw ${plural(shapes.size, 'shape')}`));
    return shapes.size > 0 && html('section', { 'aria-label': 'Shapes' }, title, html('ul', {}, items));
  }

  private linesOf(script: number): Line[] {
    const { links } = this;
    const { report, store } = links;
    const rows = rowsOf(splitLines(report.scripts[script] ?? ''));
    const samples = samplesByRow(report, script, rows);
    const most = samples.reduce((a, b) => Math.max(a, b), 0);
    const holdsChoice = (start: number, length: number): boolean =>
      store.state.script === script && store.state.offset >= start && store.state.offset < start + length;
    const link = (element: HTMLElement, start: number, length: number): void => {
      const offsets = Array.from({ length }, (_, index) => start + index);
      const offset = offsets.find((one) => links.siteAt({ script, offset: one }));
      if (holdsChoice(start, length)) element.classList.add('mark', 'selected');
      if (offset === undefined) return;
      element.classList.add('mark');
      element.classList.toggle(
        'found',
        links.siteAt({ script, offset })!.findings.some(({ cold }) => !cold),
      );
      element.addEventListener('click', () => store.set({ script, offset, function: -1, finding: -1 }));
    };
    return rows.map(({ text, offset, line }, index): Line => {
      const count = samples[index]!;
      const heat = { share: count / most, title: `at least ${links.share(count)} of the run` };
      return {
        width: GUTTER_WIDTH + text.length,
        draw: () =>
          html(
            'div',
            { class: 'line' },
            gutter(line === undefined ? '' : String(line + 1), heat),
            tokensOf(text, offset, link),
          ),
        emphasis: () => (holdsChoice(offset, text.length) ? 'selected' : undefined),
      };
    });
  }
}
