// Reads a --trace-turbo file, Seafan's or V8's, into a Compilation.

import type { Compilation, FunctionSource, Inlining, ListingLine } from '../model';
import { messageOf } from '../ui/status';
import type { FilePhase, TraceFile } from './format';
import { parseAsFarAsItGoes } from './salvage';
import { SeafanReader } from './seafan_passes';
import { V8Reader, linkV8Assembly } from './v8_passes';

const VERSION = 1;

function readSources(file: TraceFile): FunctionSource[] {
  const sources = Object.entries({ '-1': file.function ?? {}, ...file.sources }).map(([id, source]) => ({
    id: Number(id),
    name: source.functionName || '(anonymous)',
    file: source.sourceName ?? '',
    text: source.sourceText ?? '',
    start: source.startPosition ?? 0,
    line: source.seafan?.line ?? 1,
    column: source.seafan?.column ?? 1,
    bytecode: (file.bytecodeSources?.[id]?.bytecodeSource.data ?? []).map((line) => ({
      offset: line.offset,
      text: line.disassembly.replace(/^([0-9a-f]{2} )+\s*/, ''),
      scriptOffset: line.seafan?.scriptOffset ?? -1,
      feedback: line.seafan?.feedback ?? '',
    })),
  }));
  return sources.sort((a, b) => a.id - b.id);
}

function readInlinings(file: TraceFile): Map<number, Inlining> {
  return new Map(
    Object.entries(file.inlinings ?? {}).map(([id, { sourceId, inliningPosition, seafan }]) => [
      Number(id),
      { sourceId, call: { ...inliningPosition, bytecodeOffset: seafan?.bytecodeOffset ?? -1 } },
    ]),
  );
}

/** A line that comes from a node ends in a comment with its id. */
function readListing(text: string): ListingLine[] {
  if (!text) return [];
  return text
    .trimEnd()
    .split('\n')
    .map((line) => {
      const link = / ;;? #(\d+)$/.exec(line);
      return link ? { text: line.slice(0, link.index).trimEnd(), node: Number(link[1]) } : { text: line };
    });
}

function readAssembly(phases: FilePhase[]): ListingLine[] {
  const lines = phases.flatMap((phase) => (phase.type === 'disassembly' ? readListing(phase.data) : []));
  // The offset is enough: the address and the bytes would push the instruction out of a narrow pane.
  for (const line of lines) {
    const parts = /^0x[0-9a-f]+\s+([0-9a-f]+)\s+[0-9a-f]+\s+(.*)$/.exec(line.text);
    if (parts) line.text = `${parts[1]!.padStart(4)}  ${parts[2]!}`;
  }
  linkV8Assembly(phases, lines);
  return lines;
}

export function readTrace(text: string): Compilation {
  if (!text.trim()) throw new Error('it is empty');
  // V8 does not escape a vertical tab in the source.
  const { value, fault } = parseAsFarAsItGoes(text.replaceAll('\v', ' '));
  const file = (value ?? {}) as TraceFile;
  if (!Array.isArray(file.phases)) {
    throw new Error(
      fault ? `it is not valid JSON (${fault})` : 'it has no list of "phases", so it is not a --trace-turbo file',
    );
  }
  if (file.seafanVersion !== undefined && file.seafanVersion !== VERSION) {
    throw new Error(
      `its format is version ${JSON.stringify(file.seafanVersion)}, and this page reads version ${VERSION}`,
    );
  }

  const ops = new Map(Object.entries(file.seafan?.ops ?? {}));
  const reader = file.seafanVersion ? new SeafanReader() : new V8Reader(ops);
  file.phases.forEach((phase, index) => {
    try {
      reader.read(phase);
    } catch (error) {
      throw new Error(`phase ${index + 1} is malformed (${messageOf(error)})`, { cause: error });
    }
  });
  if (reader.passes.length === 0) throw new Error('none of its phases is a graph');

  // So that the page opens on the graph itself, rather than on what the last pass did to it.
  if (file.seafan)
    reader.passes.push({
      ...reader.passes.at(-1)!,
      name: 'result',
      milliseconds: undefined,
      rewrites: [],
      removedBy: new Map(),
      remarks: [],
    });

  const notices = [];
  if (fault) notices.push(`The file is cut short or damaged, and is shown as far as it goes (${fault}).`);
  if (file.phases.some((phase) => phase.type === 'turboshaft_graph')) notices.push("Turboshaft's phases are left out.");
  const sources = readSources(file);
  return {
    name: sources[0]!.name,
    compiler: file.seafanVersion ? 'Seafan' : 'V8',
    sources,
    inlinings: readInlinings(file),
    passes: reader.passes,
    ops,
    llvm: readListing(file.seafan?.llvm ?? ''),
    assembly: readAssembly(file.phases),
    deopts: file.seafan?.deopts ?? [],
    shapes: new Map(file.seafan?.shapes?.map(({ name, description }) => [`@${name}`, description])),
    heat: new Map(),
    notices,
  };
}
