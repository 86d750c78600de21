// The lines of the source, bytecode, LLVM and assembly panes.

import { callChain, placeKey, sourceIdOf } from '../analysis/counterparts';
import type { Counterparts } from '../analysis/counterparts';
import { allNodesOf } from '../analysis/history';
import type { Compilation, FunctionSource, ListingLine, Position } from '../model';
import type { Store } from '../state';
import { html, span } from '../ui/dom';
import type { Line } from '../ui/line_list';
import { splitLines, tokenize } from '../ui/tokens';

/** A longer line, as in minified code, goes on in the next row. */
const MAX_LINE_LENGTH = 240;
const GUTTER = 7;

export interface Linking {
  compilation: Compilation;
  store: Store;
  counterparts: () => Counterparts;
}

function heading(source: FunctionSource): Line {
  const note = source.id < 0 ? (source.file.split('/').pop() ?? '') : 'inlined';
  return {
    width: source.name.length,
    draw: () => html('div', { class: 'line heading' }, source.name, span('note', note)),
  };
}

function keysOf(
  compilation: Compilation,
  positions: Position[],
  offset: 'scriptOffset' | 'bytecodeOffset',
): Set<string> {
  return new Set(positions.map((position) => placeKey(sourceIdOf(compilation, position), position[offset])));
}

function failedChecks(compilation: Compilation): Position[] {
  return compilation.deopts.flatMap((deopt) => allNodesOf(compilation).get(deopt.check) ?? []);
}

export function sourceLines({ compilation, store, counterparts }: Linking): Line[] {
  const positions = [...allNodesOf(compilation).values()].flatMap((node) => callChain(compilation, node));
  const linked = keysOf(compilation, positions, 'scriptOffset');
  const failed = keysOf(compilation, failedChecks(compilation), 'scriptOffset');

  const lineOf = (sourceId: number, number: string, indent: number, text: string, start: number): Line => {
    const offsets = Array.from({ length: text.length }, (_, column) => start + column).filter((offset) =>
      linked.has(placeKey(sourceId, offset)),
    );
    const emphasis = (offset: number): string => counterparts().source.get(placeKey(sourceId, offset)) ?? '';
    const select = (offset: number): void => store.select({ kind: 'source', sourceId, offset });
    const draw = (): HTMLElement => {
      const tokens = tokenize(text).map((token) => {
        const here = offsets.filter(
          (offset) => offset >= start + token.column && offset < start + token.column + token.text.length,
        );
        const element = span(token.kind, token.text);
        if (here.length === 0) return element;
        element.className += ` mark ${here.map(emphasis).join(' ')}`;
        element.classList.toggle(
          'deopted',
          here.some((offset) => failed.has(placeKey(sourceId, offset))),
        );
        element.addEventListener('click', (event) => {
          event.stopPropagation();
          select(here[0]!);
        });
        return element;
      });
      return html('div', { class: 'line' }, span('gutter', number), ' '.repeat(indent), tokens);
    };
    const selectAll = (): void => {
      const isHere = (position: Position): boolean =>
        sourceIdOf(compilation, position) === sourceId && offsets.includes(position.scriptOffset);
      const nodes = [...allNodesOf(compilation).values()].filter(
        (node) => node.category !== 'constant' && callChain(compilation, node).some(isHere),
      );
      store.select({ kind: 'nodes', ids: nodes.map((node) => node.id) });
    };
    return {
      width: GUTTER + indent + text.length,
      draw,
      select: offsets.length ? selectAll : undefined,
      isSelected: () => offsets.some((offset) => emphasis(offset) === 'selected'),
    };
  };

  return compilation.sources.flatMap((source) => {
    const lines = splitLines(source.text);
    // The text starts in mid-line. Its first line is indented like its last, where the function closes.
    const firstIndent = lines.length > 1 ? /^[ \t]*/.exec(lines.at(-1)!.text)![0].length : 0;
    const rows = lines.flatMap(({ text, offset }, index) =>
      Array.from({ length: Math.ceil(text.length / MAX_LINE_LENGTH) || 1 }, (_, row) => {
        const column = row * MAX_LINE_LENGTH;
        const number = row ? '' : String(source.line + index);
        return lineOf(
          source.id,
          number,
          index + row ? 0 : firstIndent,
          text.slice(column, column + MAX_LINE_LENGTH),
          source.start + offset + column,
        );
      }),
    );
    return rows.length ? [heading(source), ...rows] : [];
  });
}

export function bytecodeLines({ compilation, store, counterparts }: Linking): Line[] {
  const failed = keysOf(compilation, failedChecks(compilation), 'bytecodeOffset');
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
          span('gutter', String(offset)),
          span('mnemonic', name),
          text.slice(name.length),
          feedback && span('feedback', `  ${feedback}`),
        );
      return {
        width: GUTTER + text.length + feedback.length + 2,
        draw,
        select: () => store.select({ kind: 'bytecode', sourceId: source.id, offset }),
        isSelected: () => counterparts().bytecode.get(key) === 'selected',
      };
    });
    return lines.length ? [heading(source), ...lines] : [];
  });
}

export function listingLines({ store, counterparts }: Linking, listing: ListingLine[]): Line[] {
  return listing.map(({ text, node }) => {
    const isSelected = (): boolean => counterparts().lowered.has(node ?? -1);
    const [, before = '', mnemonic = '', after = ''] =
      /^(\s+%\S+ = | *[0-9a-f]+ {2}|\s+)((?:REX\.W )?[a-z][\w.]*)(.*)$/s.exec(text) ?? ['', text];
    const draw = (): HTMLElement =>
      html(
        'div',
        { class: `line ${isSelected() ? 'selected' : ''}` },
        span('gutter', node === undefined ? '' : `#${node}`),
        span(mnemonic ? 'result' : '', before),
        span('mnemonic', mnemonic),
        after,
      );
    const select = node === undefined ? undefined : (): void => store.select({ kind: 'nodes', ids: [node] });
    return { width: GUTTER + text.length, draw, select, isSelected };
  });
}
