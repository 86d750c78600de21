// Each function's way through the tiers, along the time of the run.

import type { Store } from '../state';
import { button, duration, html, percent, span } from '../ui/dom';
import { activityBar, totalOf } from './activities';
import { describePlace } from './report';
import type { FunctionHistory, RunReport } from './report';

const TICK_COUNT = 4;

const STATES = ['interpreter', 'baseline', 'compiling', 'optimized'];
const EXITS = ['deoptimized', 'invalidated'];

interface Stretch {
  start: number;
  state: string;
  compilation?: number;
}

/** A function and its loops may have several compilations at once. It is shown in the highest tier that it has. */
function stretchesOf({ firstCall, events }: FunctionHistory): Stretch[] {
  const stretches: Stretch[] = [{ start: firstCall, state: 'interpreter' }];
  const [compiling, installed] = [new Set<number>(), new Set<number>()];
  let lowTier = 'interpreter';
  for (const { kind, milliseconds, compilation: id } of events) {
    if (kind === 'baseline') lowTier = kind;
    if (kind === 'compiling') compiling.add(id!);
    if (kind === 'installed' || kind === 'dropped') compiling.delete(id!);
    if (kind === 'installed') installed.add(id!);
    if (kind === 'retired') installed.delete(id!);
    const state = installed.size ? 'optimized' : compiling.size ? 'compiling' : lowTier;
    const compilation = [...compiling, ...installed].at(-1);
    const last = stretches.at(-1)!;
    if (state !== last.state || compilation !== last.compilation)
      stretches.push({ start: milliseconds, state, compilation });
  }
  return stretches;
}

function track(history: FunctionHistory, total: number, store: Store): HTMLElement {
  const length = (milliseconds: number): string => `${(100 * milliseconds) / total}%`;
  const stretches = stretchesOf(history).map(({ start, state, compilation }, index, all) => {
    const time = (all[index + 1]?.start ?? total) - start;
    const style = `left:${length(start)};width:${length(time)}`;
    const attributes = { class: `stretch ${state}`, style, title: `${state}: ${duration(time)}` };
    return compilation === undefined
      ? html('span', attributes)
      : button({ ...attributes, tabindex: -1 }, () => store.open(compilation));
  });
  const exits = history.events
    .filter(({ kind }) => EXITS.includes(kind))
    .map(({ kind, milliseconds, text, compilation, node }) => {
      const title = `${kind} at ${duration(milliseconds)}: ${text}`;
      return button({ class: `exit ${kind}`, style: `left:${length(milliseconds)}`, title, 'aria-label': title }, () =>
        store.open(compilation!, node),
      );
    });
  return html('div', { class: 'track' }, stretches, exits);
}

function row(history: FunctionHistory, report: RunReport, store: Store): HTMLElement {
  const { samples, events, inlinedInto } = history;
  const chip = (id: number, label: string): HTMLElement =>
    button({ class: 'chip', title: `Open compilation ${id}` }, () => store.open(id), label);
  const chips = events.flatMap(({ kind, compilation }) =>
    kind === 'compiling' ? chip(compilation!, String(compilation)) : [],
  );
  return html(
    'tr',
    {},
    html(
      'th',
      { scope: 'row' },
      span('name', history.name || '(anonymous)'),
      span('muted', describePlace(history.place)),
    ),
    html('td', { class: 'number' }, totalOf(samples) > 0 && percent(totalOf(samples), report.sampleCount)),
    html('td', {}, activityBar(samples, totalOf(report.functions[0]!.samples))),
    html('td', { class: 'wide' }, track(history, report.milliseconds, store)),
    html('td', { class: 'ids' }, chips, inlinedInto !== null && chip(inlinedInto, `inlined in ${inlinedInto}`)),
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
    html('th'),
    html('th', {}, html('div', { class: 'axis' }, ticks)),
    html('th', {}, 'Compilations'),
  );
  const keys = STATES.map((state) => span('', span(`stretch ${state}`), state));
  const exits = EXITS.map((kind) => span('', span(`exit ${kind}`), kind));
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
