// The overview of a run: its totals, the timeline, the compiler's time and the findings.

import type { Store } from '../state';
import { duration, html, plural, span } from '../ui/dom';
import { activityBar, activityKeys } from './activities';
import { findingsOnSource } from './findings';
import type { RunReport } from './report';
import { timeline } from './timeline';

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((a, b) => a + b, 0);

function timeByPass(report: RunReport): Map<string, number> {
  const times = new Map<string, number>();
  for (const { name, milliseconds } of report.compilations.flatMap((compilation) => compilation.passes)) {
    times.set(name, (times.get(name) ?? 0) + milliseconds);
  }
  return times;
}

function barChart(times: [string, number][]): HTMLElement {
  const longest = Math.max(...times.map(([, time]) => time));
  const rows = times.map(([name, time]) =>
    html(
      'tr',
      {},
      html('th', { scope: 'row' }, name),
      html('td', { class: 'wide' }, html('div', { class: 'bar', style: `width:${(100 * time) / longest}%` })),
      html('td', { class: 'number' }, duration(time)),
    ),
  );
  return html('table', {}, rows);
}

export function overview(report: RunReport, store: Store): HTMLElement {
  const passes = timeByPass(report);
  const backend = sum(report.compilations.map((compilation) => compilation.backendMilliseconds));
  const events = report.functions.flatMap((history) => history.events);
  const totals = Object.entries({
    'run time': duration(report.milliseconds),
    compilations: String(report.compilations.length),
    deoptimizations: String(events.filter((event) => event.kind === 'deoptimized').length),
    invalidations: String(events.filter((event) => event.kind === 'invalidated').length),
    'machine code': `${(sum(report.compilations.map((compilation) => compilation.codeBytes)) / 1000).toFixed(1)} kB`,
  });
  const compileTime = html(
    'section',
    { id: 'compile-time', class: 'card' },
    html('header', {}, html('h2', {}, 'Compile time')),
    barChart([
      ['LLVM', backend],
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
      totals.map(([name, value]) => html('div', {}, html('b', {}, value), span('muted', name))),
    ),
    report.sampleCount > 0 &&
      html(
        'section',
        { id: 'activities', class: 'card' },
        html(
          'header',
          {},
          html('h2', {}, 'Where the time went'),
          span('muted', `${plural(report.sampleCount, 'sample')} of the program's thread`),
        ),
        activityBar(report.samples, report.sampleCount),
        activityKeys(report.samples, report.sampleCount),
      ),
    timeline(report, store),
    findingsOnSource(report, store),
    compileTime,
  );
}
