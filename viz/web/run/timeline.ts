// Each function's way through the tiers, along the time of the run.

import { button, duration, html, plural, span } from '../ui/dom';
import { term } from '../ui/terms';
import { activityBar, totalOf } from './activities';
import type { Links } from './links';
import { describePlace } from './report';
import type { FunctionHistory } from './report';

const TICK_COUNT = 4;
const MAX_CHIPS = 4;

const STATES = ['interpreter', 'baseline', 'compiling', 'optimized', 'inlined'];
const EXITS = ['deoptimized', 'warm-up', 'invalidated'];

interface Stretch {
  start: number;
  state: string;
  compilation?: number;
}

/** A function and its loops may have several compilations at once. It is shown in the highest tier that it has. */
function stretchesOf({ firstCall, events, inlinedIn }: FunctionHistory): Stretch[] {
  const stretches: Stretch[] = [{ start: firstCall, state: 'interpreter' }];
  const [compiling, installed, hosts] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const inlinings = inlinedIn.flatMap(({ compilation, from, to }) => [
    { kind: 'inlined', milliseconds: from, compilation },
    ...(to === null ? [] : [{ kind: 'outlined', milliseconds: to, compilation }]),
  ]);
  let lowTier = 'interpreter';
  for (const { kind, milliseconds, compilation: id } of [...events, ...inlinings].sort(
    (a, b) => a.milliseconds - b.milliseconds,
  )) {
    if (kind === 'inlined') hosts.add(id);
    if (kind === 'outlined') hosts.delete(id);
    if (kind === 'baseline') lowTier = kind;
    if (kind === 'compiling') compiling.add(id!);
    if (kind === 'installed' || kind === 'dropped') compiling.delete(id!);
    if (kind === 'installed') installed.add(id!);
    if (kind === 'retired') installed.delete(id!);
    const state = installed.size ? 'optimized' : hosts.size ? 'inlined' : compiling.size ? 'compiling' : lowTier;
    const compilation = [...compiling, ...hosts, ...installed].at(-1);
    const last = stretches.at(-1)!;
    if (state !== last.state || compilation !== last.compilation)
      stretches.push({ start: milliseconds, state, compilation });
  }
  return stretches;
}

function track(history: FunctionHistory, { report, store }: Links): HTMLElement {
  const total = report.milliseconds;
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
    .map(({ kind: cause, warmUp, milliseconds, text, compilation, node }) => {
      const kind = warmUp ? 'warm-up' : cause;
      const title = `${kind} at ${duration(milliseconds)}: ${text}`;
      return button({ class: `exit ${kind}`, style: `left:${length(milliseconds)}`, title, 'aria-label': title }, () =>
        store.open(compilation!, node),
      );
    });
  return html('div', { class: 'track' }, stretches, exits);
}

function row(history: FunctionHistory, links: Links): HTMLElement {
  const { id, samples, place } = history;
  const findings = links.findingsOf(id).filter(({ cold }) => !cold);
  return html(
    'tr',
    {},
    html('th', { scope: 'row' }, links.toFunction(id), span('muted', describePlace(place))),
    html('td', { class: 'number' }, totalOf(samples) > 0 && links.share(totalOf(samples))),
    html('td', {}, activityBar(samples, totalOf(links.report.functions[0]!.samples))),
    html('td', { class: 'found' }, findings.length > 0 && links.toFunction(id, plural(findings.length, 'finding'))),
    html('td', { class: 'wide' }, track(history, links)),
    html('td', { class: 'ids' }, links.toCompilations(history).slice(0, MAX_CHIPS)),
  );
}

export function timeline(links: Links): HTMLElement {
  const { report } = links;
  const ticks = Array.from({ length: TICK_COUNT + 1 }, (_, tick) =>
    span('', tick ? duration((report.milliseconds * tick) / TICK_COUNT) : '0'),
  );
  const head = html(
    'tr',
    {},
    html('th', {}, 'Function'),
    html('th', { class: 'number' }, term('Time', 'self time')),
    html('th', { colspan: 2 }),
    html('th', {}, html('div', { class: 'axis' }, ticks)),
    html('th', {}, term('Compilations')),
  );
  const keys = STATES.map((state) => span('', span(`stretch ${state}`), term(state)));
  const exits = EXITS.map((kind) => span('', span(`exit ${kind}`), term(kind)));
  return html(
    'section',
    { id: 'timeline', class: 'card' },
    html('header', {}, html('h2', {}, 'Functions'), html('div', { class: 'keys' }, keys, exits)),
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
          report.functions.map((history) => row(history, links)),
        ),
      ),
    ),
  );
}
