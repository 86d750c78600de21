// The findings of --explain, each under the line of the program that it is about.

import { append } from '../analysis/collections';
import type { Store } from '../state';
import { button, html, span } from '../ui/dom';
import { splitLines, tokenize } from '../ui/tokens';
import { describePlace } from './report';
import type { Finding, RunReport } from './report';

const CONTEXT_LINES = 2;
const MAX_LINE_LENGTH = 200;

function note(finding: Finding, store: Store): HTMLElement {
  const { kind, title, count, details, advice, seafanOnly, compilation, node } = finding;
  const rows = details.map(({ label, text, place }) => [
    html('dt', {}, label),
    html('dd', {}, text, place ? span('muted', ` ${describePlace(place)}`) : ''),
  ]);
  const remedies = Object.entries({ 'what to change': advice, 'only in Seafan': seafanOnly }).map(([label, text]) =>
    text ? [html('dt', {}, label), html('dd', {}, text)] : [],
  );
  return html(
    'details',
    { class: `finding ${kind}`, open: kind === 'deopt' || kind === 'megamorphic' },
    html('summary', {}, span('badge', kind.replaceAll('-', ' ')), title, count > 1 && html('b', {}, ` ${count} times`)),
    html('dl', {}, rows.flat(), remedies.flat()),
    compilation !== null &&
      button({ class: 'link' }, () => store.open(compilation, node), `Show it in compilation ${compilation}`),
  );
}

/** Of a very long line, the part around the first of the columns. */
function sourceLine(number: number, text: string, columns: number[]): HTMLElement {
  const start = text.length > MAX_LINE_LENGTH ? Math.max(0, (columns[0] ?? 0) - MAX_LINE_LENGTH / 2) : 0;
  const tokens = tokenize(text.slice(start, start + MAX_LINE_LENGTH)).map((token) => {
    const isMarked = columns.some(
      (column) => column - start >= token.column && column - start < token.column + token.text.length,
    );
    return span(`${token.kind} ${isMarked ? 'mark selected' : ''}`, token.text);
  });
  return html('div', { class: 'line' }, span('gutter', String(number)), start > 0 && '…', tokens);
}

function annotatedScript(text: string, findings: Finding[], store: Store): HTMLElement {
  const lines = splitLines(text);
  const byLine = new Map<number, Finding[]>();
  for (const finding of findings) append(byLine, finding.place!.line, finding);
  const around = (line: number): number[] =>
    Array.from({ length: 2 * CONTEXT_LINES + 1 }, (_, index) => line - CONTEXT_LINES + index);
  const shown = [...new Set([...byLine.keys()].flatMap(around))]
    .filter((line) => lines[line - 1])
    .sort((a, b) => a - b);
  const rows = shown.flatMap((line, index) => {
    const here = byLine.get(line) ?? [];
    return [
      index > 0 && shown[index - 1] !== line - 1 && html('hr'),
      sourceLine(
        line,
        lines[line - 1]!.text,
        here.map((finding) => finding.place!.column - 1),
      ),
      ...here.map((finding) => note(finding, store)),
    ];
  });
  return html('div', { class: 'script' }, html('h3', {}, findings[0]!.place!.file), rows);
}

function annotatedScripts(findings: Finding[], scripts: string[], store: Store): HTMLElement {
  const byScript = new Map<number, Finding[]>();
  for (const finding of findings) if (finding.place) append(byScript, finding.place.script, finding);
  return html(
    'div',
    {},
    findings.length === 0 && html('p', { class: 'muted' }, 'Nothing was found in hot code.'),
    [...byScript].map(([script, found]) => annotatedScript(scripts[script]!, found, store)),
    findings.filter((finding) => !finding.place).map((finding) => note(finding, store)),
  );
}

export function findingsOnSource({ findings, scripts }: RunReport, store: Store): HTMLElement {
  const hot = findings.filter((finding) => !finding.cold);
  const body = annotatedScripts(hot, scripts, store);
  const showAll = (): void => {
    body.replaceWith(annotatedScripts(findings, scripts, store));
    more.remove();
  };
  const more = button({ class: 'link' }, showAll, `Show ${findings.length - hot.length} more in cold code`);
  return html(
    'section',
    { id: 'findings', class: 'card' },
    html('header', {}, html('h2', {}, 'Findings'), hot.length < findings.length && more),
    body,
  );
}
