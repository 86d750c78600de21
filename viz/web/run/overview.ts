// The overview of a run: its totals, the timeline, the compiler's time and the findings.

import { increase, sum } from '../analysis/collections';
import { meaningOfPass } from '../read/rules';
import { duration, html, plural, span } from '../ui/dom';
import { explained, term, withTerms } from '../ui/terms';
import { activityBar, activityKeys } from './activities';
import { rankedFindings } from './findings';
import type { Links } from './links';
import type { RunReport } from './report';
import { timeline } from './timeline';

function timeByPass(report: RunReport): Map<string, number> {
  const times = new Map<string, number>();
  for (const { name, milliseconds } of report.compilations.flatMap((compilation) => compilation.passes)) {
    increase(times, name, milliseconds);
  }
  return times;
}

function barChart(times: [string, number][]): HTMLElement {
  const longest = Math.max(...times.map(([, time]) => time));
  const rows = times.map(([name, time]) =>
    html(
      'tr',
      {},
      html('th', { scope: 'row' }, meaningOfPass(name) ? explained(name, meaningOfPass(name)) : withTerms(name)),
      html('td', { class: 'wide' }, html('div', { class: 'bar', style: `width:${(100 * time) / longest}%` })),
      html('td', { class: 'number' }, duration(time)),
    ),
  );
  return html('table', {}, rows);
}

export function overview(links: Links): HTMLElement {
  const { report } = links;
  const passes = timeByPass(report);
  const timeIn = (isFast: boolean): number =>
    sum(report.compilations.filter((one) => (one.backend === 'fast') === isFast).map((one) => one.backendMilliseconds));
  const totals = Object.entries({
    'run time': duration(report.milliseconds),
    compilations: String(report.totals.compilations),
    deoptimizations: String(report.totals.deoptimizations),
    'warm-ups': String(report.totals.warmUps),
    invalidations: String(report.totals.invalidations),
    'machine code': `${(sum(report.compilations.map((compilation) => compilation.codeBytes)) / 1000).toFixed(1)} kB`,
  });
  const compileTime = html(
    'section',
    { id: 'compile-time', class: 'card' },
    html('header', {}, html('h2', {}, 'Compile time')),
    barChart([
      ['LLVM', timeIn(false)],
      ['fast back end', timeIn(true)],
      ['lifting and passes', sum(passes.values())],
    ]),
    html('header', {}, html('h2', {}, 'By pass')),
    barChart([...passes].sort((a, b) => b[1] - a[1])),
  );
  return html(
    'div',
    { class: 'overview' },
    html(
      'div',
      { class: 'totals' },
      html('h1', {}, report.program),
      totals.map(([name, value]) => html('div', {}, html('b', {}, value), span('muted', term(name)))),
    ),
    report.notes.map((note) => html('p', { class: 'run-note' }, withTerms(note))),
    report.runSamples > 0 &&
      html(
        'section',
        { id: 'activities', class: 'card' },
        html(
          'header',
          {},
          html('h2', {}, 'Where the time went'),
          span('muted', withTerms(`${plural(report.runSamples, 'sample')} of the program's thread`)),
        ),
        activityBar(report.samples, report.runSamples),
        activityKeys(report.samples, report.runSamples),
      ),
    timeline(links),
    rankedFindings(links),
    compileTime,
  );
}
