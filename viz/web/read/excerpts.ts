// Completes the sources of a compilation from what else is known: V8's line numbers, and the text behind a source map.

import { append } from '../analysis/collections';
import type { Compilation, Excerpt, FunctionSource } from '../model';
import type { Place, RunReport } from '../run/report';
import { lineAround, linesBefore } from '../ui/tokens';

/** Some of a script's text, and the line on which it starts. */
export interface KnownText {
  text: string;
  start: number;
  line: number;
}

export function excerptOf(
  { file, text, start }: Pick<FunctionSource, 'file' | 'text' | 'start'>,
  line?: number,
): Excerpt {
  const indexOf = (offset: number): number | undefined =>
    offset >= start && offset < start + text.length ? offset - start : undefined;
  return { file, text, line, indexOf };
}

/** One of two readers of a script may have dropped its byte order mark. */
export function findIn(known: Omit<KnownText, 'line'>, { text, start }: FunctionSource): number | undefined {
  const indices = [0, -1, 1].map((slip) => start - known.start + slip);
  return indices.find((index) => text && index >= 0 && known.text.startsWith(text, index));
}

export const lacksLines = (source: FunctionSource): boolean =>
  source.text !== '' && source.excerpts[0]!.line === undefined;

/** V8 gives only a function's offset. Its line is known once a text with the function at that offset is. */
export function withLines(compilation: Compilation, texts: KnownText[]): Compilation {
  const sources = compilation.sources.map((source) => {
    for (const known of lacksLines(source) ? texts : []) {
      const index = findIn(known, source);
      if (index === undefined) continue;
      return { ...source, excerpts: [excerptOf(source, known.line + linesBefore(known.text, index))] };
    }
    return source;
  });
  return sources.every((source, index) => source === compilation.sources[index])
    ? compilation
    : { ...compilation, sources };
}

/** For each file that the function was made from, the lines that it draws on. */
function originalsOf(source: FunctionSource, segments: number[], report: RunReport): Excerpt[] {
  const end = source.start + source.text.length;
  const origins = new Map<number, { script: number; offset: number }>();
  const offsetsIn = new Map<number, number[]>();
  for (let index = 0; index < segments.length; index += 3) {
    const [from, script, offset] = segments.slice(index, index + 3) as [number, number, number];
    const to = Math.min(end, segments[index + 3] ?? end);
    if (script < 0 || from >= end || to <= source.start) continue;
    for (let ran = Math.max(from, source.start); ran < to; ran++) origins.set(ran, { script, offset });
    append(offsetsIn, script, offset);
  }
  return [...offsetsIn].map(([script, offsets]) => {
    const whole = report.scripts[script]!;
    offsets.sort((a, b) => a - b);
    const { start } = lineAround(whole, offsets[0]!);
    const indexOf = (ran: number): number | undefined =>
      origins.get(ran)?.script === script ? origins.get(ran)!.offset - start : undefined;
    const text = whole.slice(start, lineAround(whole, offsets.at(-1)!).end);
    return { file: report.scriptNames[script]!, text, line: 1 + linesBefore(whole, start), indexOf };
  });
}

export function withOriginals(compilation: Compilation, report: RunReport): Compilation {
  const sources = compilation.sources.map((source) => {
    const map = report.sourceMaps.find(({ script }) => report.scriptNames[script] === source.file);
    const excerpts = map ? originalsOf(source, map.segments, report) : [];
    const isIt = (ran?: Place): boolean => ran?.script === map?.script && ran?.offset === source.start;
    const name = report.functions.find(({ place }) => isIt(place?.generated))?.name ?? source.name;
    return excerpts.length ? { ...source, name, excerpts } : source;
  });
  return { ...compilation, sources };
}
