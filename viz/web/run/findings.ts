// The findings of --explain, each with its cost and with links to all that it is about.

import { button, html, plural, span } from '../ui/dom';
import { withTerms } from '../ui/terms';
import type { Links } from './links';
import type { Finding } from './report';

const OPEN_COUNT = 3;
const BATCH_SIZE = 50;

function particulars(finding: Finding, links: Links): HTMLElement[] {
  const rows = finding.details.map(({ label, text, place, shape: id }) => {
    const shape = links.shapes.get(id ?? -1);
    const content = shape ? links.toShape(shape, finding.place ?? undefined, text) : text;
    return [html('dt', {}, withTerms(label)), html('dd', {}, content, ' ', place ? links.toPlace(place) : '')];
  });
  const remedies = Object.entries({ 'what to change': finding.advice, 'only in Seafan': finding.seafanOnly });
  return [
    ...rows.flat(),
    ...remedies.flatMap(([label, text]) => (text ? [html('dt', {}, label), html('dd', {}, withTerms(text))] : [])),
  ];
}

export function findingCard(finding: Finding, links: Links, isOpen: boolean): HTMLElement {
  const { kind, heading, title, count, samples, functionId, place } = finding;
  const site = place && links.siteAt(place);
  const rows = particulars(finding, links);
  return html(
    'article',
    { class: `finding ${kind === 'deopt' ? kind : ''}` },
    html(
      'div',
      { class: 'headline' },
      html(
        'b',
        { class: 'share', 'data-meaning': "The share of the run's time that was measured at this place." },
        links.share(samples),
      ),
      span('badge', withTerms(heading)),
      functionId !== null && span('', 'in ', links.toFunction(functionId)),
      place ? links.toPlace(place, finding) : '',
    ),
    place ? links.excerpt(place) : '',
    html('p', {}, withTerms(title), count > 1 && span('muted', ` (${count} times)`)),
    rows.length > 0 && html('details', { open: isOpen }, html('summary', {}, 'More'), html('dl', {}, rows)),
    html('div', { class: 'leads' }, site?.shapes.size ? links.toShapesOf(site) : '', links.toNode(finding)),
  );
}

function moreButton(rest: Finding[], links: Links): HTMLElement[] {
  const showMore = (): void =>
    more.replaceWith(
      ...rest.slice(0, BATCH_SIZE).map((finding) => findingCard(finding, links, false)),
      ...moreButton(rest.slice(BATCH_SIZE), links),
    );
  const more = button({ class: 'link' }, showMore, `Show more: ${plural(rest.length, 'finding')} of under 1% each`);
  return rest.length ? [more] : [];
}

export function rankedFindings(links: Links): HTMLElement {
  const { findings } = links.report;
  const hot = findings
    .filter(({ cold }) => !cold)
    .map((finding, index) => findingCard(finding, links, index < OPEN_COUNT));
  return html(
    'section',
    { id: 'findings', class: 'card' },
    html('header', {}, html('h2', {}, 'Findings'), span('muted', 'the costliest first')),
    hot.length ? hot : html('p', { class: 'muted' }, 'Nothing was found in hot code.'),
    moreButton(
      findings.filter(({ cold }) => cold),
      links,
    ),
  );
}
