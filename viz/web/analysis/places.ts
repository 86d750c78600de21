// Where in the program a node lies.

import type { Compilation, Excerpt, FunctionSource, Position } from '../model';
import { shorten } from '../ui/dom';
import { splitLines } from '../ui/tokens';
import { closure, memoize } from './collections';

const MAX_NAME_LENGTH = 18;

/** Names an offset in the text or the bytecode of one function. */
export const placeKey = (sourceId: number, offset: number): string => `${sourceId}:${offset}`;

export function sourceIdOf(compilation: Compilation, position: Position): number {
  return compilation.inlinings.get(position.inliningId)?.sourceId ?? -1;
}

export function sourceOf(compilation: Compilation, position: Position): FunctionSource | undefined {
  return compilation.sources.find(({ id }) => id === sourceIdOf(compilation, position));
}

/** The position, then each call through which it was inlined. */
export function callChain(compilation: Compilation, position: Position): Position[] {
  return [...closure([position], (link) => [compilation.inlinings.get(link.inliningId)?.call ?? link])];
}

/** The names of the inlined functions that it lies in, the innermost first. */
export function inlinedNames(compilation: Compilation, position: Position): string[] {
  return callChain(compilation, position)
    .slice(0, -1)
    .map((link) => sourceOf(compilation, link)?.name ?? '');
}

export const linesOf = memoize((excerpt: Excerpt) => splitLines(excerpt.text));

/** Where the first line's number is unknown, the others count from it: "+2". */
export const lineLabel = ({ line }: Excerpt, index: number): string => (line ? String(line + index) : `+${index}`);

/** Its line, with its function if that is inlined. */
export function describePosition(compilation: Compilation, position: Position): string {
  const source = sourceOf(compilation, position);
  for (const excerpt of source?.excerpts ?? []) {
    const index = excerpt.indexOf(position.scriptOffset);
    if (index === undefined) continue;
    const line = lineLabel(
      excerpt,
      linesOf(excerpt).findLastIndex(({ offset }) => offset <= index),
    );
    return source!.id < 0 ? `line ${line}` : `${shorten(source!.name.split('.').pop()!, MAX_NAME_LENGTH)}:${line}`;
  }
  return '';
}
