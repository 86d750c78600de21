// Each function's way through the tiers, along the time of the run.

import type { Store } from '../state';
import { button, duration, html, plural, span } from '../ui/dom';
import { describePlace } from './report';
import type { FunctionHistory, RunReport, TimelineEvent } from './report';

const STATES = {
  compiling: 'compiling',
  installed: 'optimized',
  dropped: 'interpreted',
  deoptimized: 'interpreted',
  invalidated: 'interpreted',
};
const TICK_COUNT = 4;

function track(history: FunctionHistory, total: number, store: Store): HTMLElement {
  const percent = (milliseconds: number): string => `${(100 * milliseconds) / total}%`;
  const open = (event: TimelineEvent) => () => store.open(event.compilation, event.node);
  const stretches = history.events.map((event, index) => {
    const end = history.events[index + 1]?.milliseconds ?? total;
    const style = `left:${percent(event.milliseconds)};width:${percent(end - event.milliseconds)}`;
    const title = `${STATES[event.kind]} for ${duration(end - event.milliseconds)}`;
    const attributes = { class: `stretch ${STATES[event.kind]}`, style, title };
    return STATES[event.kind] === 'interpreted'
      ? html('span', attributes)
      : button({ ...attributes, tabindex: -1 }, open(event));
  });
  const exits = history.events
    .filter((event) => STATES[event.kind] === 'interpreted')
    .map((event) => {
      const title = `${event.kind} at ${duration(event.milliseconds)}: ${event.text}`;
      return button(
        { class: `exit ${event.kind}`, style: `left:${percent(event.milliseconds)}`, title, 'aria-label': title },
        open(event),
      );
    });
  const warmUp = `left:${percent(history.firstCall)};width:${percent((history.events[0]?.milliseconds ?? total) - history.firstCall)}`;
  return html(
    'div',
    { class: 'track' },
    html('span', { class: 'stretch interpreted', style: warmUp }),
    stretches,
    exits,
  );
}

function row(history: FunctionHistory, report: RunReport, store: Store): HTMLElement {
  const { interpreted, optimized } = history.samples;
  const ids = history.events.filter((event) => event.kind === 'compiling').map((event) => event.compilation);
  const share = { class: 'number', title: `${plural(interpreted, 'sample')} interpreted, ${optimized} optimized` };
  return html(
    'tr',
    {},
    html(
      'th',
      { scope: 'row' },
      span('name', history.name || '(anonymous)'),
      span('muted', describePlace(history.place)),
    ),
    html(
      'td',
      share,
      interpreted + optimized > 0 && `${((100 * (interpreted + optimized)) / report.sampleCount).toFixed(0)}%`,
    ),
    html('td', { class: 'wide' }, track(history, report.milliseconds, store)),
    html(
      'td',
      { class: 'ids' },
      ids.map((id) => button({ class: 'chip', title: `Open compilation ${id}` }, () => store.open(id), String(id))),
    ),
  );
}

export function timeline(report: RunReport, store: Store): HTMLElement {
  const ticks = Array.from({ length: TICK_COUNT + 1 }, (_, tick) =>
    span('', tick ? duration((report.milliseconds * tick) / TICK_COUNT) : '0'),
  );
  const head = html(
    'tr',
    {},
    html('th', {}, 'Function'),
    html('th', { class: 'number' }, 'Time'),
    html('th', {}, html('div', { class: 'axis' }, ticks)),
    html('th', {}, 'Compilations'),
  );
  const keys = ['interpreted', 'compiling', 'optimized'].map((state) => span('', span(`stretch ${state}`), state));
  const exits = ['deoptimized', 'invalidated'].map((kind) => span('', span(`exit ${kind}`), kind));
  return html(
    'section',
    { id: 'timeline', class: 'card' },
    html('header', {}, html('h2', {}, 'Timeline'), html('div', { class: 'keys' }, keys, exits)),
    html(
      'div',
      { class: 'scroller' },
      html(
        'table',
        {},
        html('thead', {}, head),
        html(
          'tbody',
          {},
          report.functions.map((history) => row(history, report, store)),
        ),
      ),
    ),
  );
}
