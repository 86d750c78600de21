// The lines of the source, bytecode, LLVM and assembly panes.

import { append, increase } from '../analysis/collections';
import type { Counterparts, Emphasis, Marked } from '../analysis/counterparts';
import { describeHeat, sampleCountOf } from '../analysis/heat';
import { allNodesOf } from '../analysis/history';
import { callChain, lineLabel, linesOf, placeKey, sourceIdOf } from '../analysis/places';
import type { Compilation, Excerpt, FunctionSource, ListingLine } from '../model';
import type { Choices } from '../state';
import { GUTTER_WIDTH, gutter, rowsOf, tokensOf } from '../ui/code';
import { html, span } from '../ui/dom';
import type { Line } from '../ui/line_list';
import { withTerms } from '../ui/terms';

export interface Linking {
  compilation: Compilation;
  store: Choices;
  counterparts: () => Counterparts;
}

function heading(source: FunctionSource, file: string): Line {
  const name = file.split('/').pop() ?? '';
  const note = source.id < 0 ? name : source.excerpts.length > 1 ? `inlined, ${name}` : 'inlined';
  return {
    width: source.name.length,
    draw: () => html('div', { class: 'line heading' }, span('sticky', source.name, span('note', note))),
  };
}

function failedPlaces(compilation: Compilation, offset: 'scriptOffset' | 'bytecodeOffset'): Set<string> {
  const checks = compilation.deopts.flatMap((deopt) => allNodesOf(compilation).get(deopt.check) ?? []);
  return new Set(checks.map((check) => placeKey(sourceIdOf(compilation, check), check[offset])));
}

/** By source id, the script offsets that have a node or a bytecode, each with its samples. */
function linkedOffsets(compilation: Compilation): Map<number, Map<number, number>> {
  const linked = new Map(
    compilation.sources.map(({ id, bytecode }) => [id, new Map(bytecode.map((line) => [line.scriptOffset, 0]))]),
  );
  for (const node of allNodesOf(compilation).values()) {
    for (const position of callChain(compilation, node)) {
      const offsets = linked.get(sourceIdOf(compilation, position));
      if (offsets) increase(offsets, position.scriptOffset, compilation.samples.get(node.id) ?? 0);
    }
  }
  return linked;
}

const strongest = (emphases: (Emphasis | undefined)[]): Emphasis | undefined =>
  emphases.includes('selected') ? 'selected' : emphases.find(Boolean);

function excerptLines(linking: Linking, sourceId: number, excerpt: Excerpt, linked: Map<number, number>): Line[] {
  const { compilation, store, counterparts } = linking;
  const failed = failedPlaces(compilation, 'scriptOffset');
  const offsetsAt = new Map<number | undefined, number[]>();
  for (const offset of linked.keys()) append(offsetsAt, excerpt.indexOf(offset), offset);
  const offsetsIn = (start: number, length: number): number[] =>
    Array.from({ length }, (_, index) => offsetsAt.get(start + index) ?? []).flat();
  const emphasisOf = (offsets: number[]): Emphasis | undefined =>
    strongest(offsets.map((offset) => counterparts().source.get(placeKey(sourceId, offset))));
  const select = (offsets: number[]): void =>
    store.select({ kind: 'source', places: offsets.map((offset) => ({ sourceId, offset })) });

  const link = (element: HTMLElement, start: number, length: number): void => {
    const offsets = offsetsIn(start, length);
    if (offsets.length === 0) return;
    element.className += ` mark ${emphasisOf(offsets) ?? ''}`;
    element.classList.toggle(
      'deopted',
      offsets.some((offset) => failed.has(placeKey(sourceId, offset))),
    );
    element.addEventListener('click', (event) => {
      event.preventDefault();
      select(offsets);
    });
  };
  const lines = linesOf(excerpt);
  // A function's text starts in mid-line. Its first line is indented like its last, where it closes.
  const firstIndent = lines.length > 1 && /^\S/.test(excerpt.text) ? /^[ \t]*/.exec(lines.at(-1)!.text)![0] : '';
  return rowsOf(lines).map(({ text, offset, line }): Line => {
    const offsets = offsetsIn(offset, text.length);
    const samples = offsets.reduce((total, one) => total + linked.get(one)!, 0);
    const heat = { share: samples / sampleCountOf(compilation), title: describeHeat(compilation, samples) };
    const [number, indent] = [line === undefined ? '' : lineLabel(excerpt, line), offset ? '' : firstIndent];
    return {
      width: GUTTER_WIDTH + indent.length + text.length,
      draw: () => html('div', { class: 'line' }, gutter(number, heat), indent, tokensOf(text, offset, link)),
      select: offsets.length ? () => select(offsets) : undefined,
      emphasis: () => emphasisOf(offsets),
    };
  });
}

export function sourceLines(linking: Linking): Line[] {
  const linked = linkedOffsets(linking.compilation);
  return linking.compilation.sources.flatMap((source) =>
    source.excerpts.flatMap((excerpt) =>
      excerpt.text
        ? [heading(source, excerpt.file), ...excerptLines(linking, source.id, excerpt, linked.get(source.id)!)]
        : [],
    ),
  );
}

export function bytecodeLines({ compilation, store, counterparts }: Linking): Line[] {
  const failed = failedPlaces(compilation, 'bytecodeOffset');
  return compilation.sources.flatMap((source) => {
    const lines = source.bytecode.map(({ offset, text, feedback }): Line => {
      const key = placeKey(source.id, offset);
      const [name = ''] = text.split(' ');
      const draw = (): HTMLElement =>
        html(
          'div',
          {
            class: `line ${counterparts().bytecode.get(key) ?? ''} ${failed.has(key) ? 'deopted' : ''}`,
            title: feedback || undefined,
          },
          gutter(String(offset)),
          span('mnemonic', name),
          text.slice(name.length),
          feedback && span('feedback', '  ', withTerms(feedback)),
        );
      return {
        width: GUTTER_WIDTH + text.length + feedback.length + 2,
        draw,
        select: () => store.select({ kind: 'bytecode', places: [{ sourceId: source.id, offset }] }),
        emphasis: () => counterparts().bytecode.get(key),
      };
    });
    return lines.length ? [heading(source, source.file), ...lines] : [];
  });
}

const LIFETIME = /^ +%\d+ (\d+)\.\.(\d+)( spilled)?/;

/** For a line of the allocation that gives a value's lifetime: a bar, on a track that is the whole function. */
function lifetimeBar(text: string, instructionCount: number): HTMLElement | '' {
  const [, start, end, spilled] = LIFETIME.exec(text) ?? [];
  if (!start) return '';
  const bar = html('span', { class: spilled ? 'spilled' : '' });
  bar.style.left = `${(100 * Number(start)) / instructionCount}%`;
  bar.style.width = `${(100 * (Number(end) - Number(start) + 1)) / instructionCount}%`;
  return html('span', { class: 'lifetime' }, bar);
}

export function listingLines(store: Choices, listing: ListingLine[], marked: () => Marked): Line[] {
  const instructionCount =
    listing.reduce((most, { text }) => Math.max(most, Number(LIFETIME.exec(text)?.[2] ?? 0)), 0) + 1;
  return listing.map(({ text, nodes }) => {
    const emphasis = (): Emphasis | undefined =>
      nodes.some((id) => marked().ids.has(id)) ? marked().emphasis : undefined;
    const [, before = '', mnemonic = '', after = ''] =
      /^(\s+%\S+ = | *[0-9a-f]+ {2}|\s+)((?:REX\.W )?[a-z][\w.]*)(.*)$/s.exec(text) ?? ['', text];
    const draw = (): HTMLElement =>
      html(
        'div',
        { class: `line ${emphasis() ?? ''}` },
        gutter(nodes.length ? `#${nodes[0]!}` : ''),
        lifetimeBar(text, instructionCount),
        span(mnemonic ? 'result' : '', before),
        span('mnemonic', mnemonic),
        after,
      );
    const select = nodes.length ? (): void => store.select({ kind: 'nodes', ids: nodes }) : undefined;
    return { width: GUTTER_WIDTH + text.length, draw, select, emphasis };
  });
}
