// Reads a --trace-turbo file, Seafan's or V8's, into a Compilation.

import type { Compilation, FunctionSource, Inlining } from '../model';
import { messageOf } from '../ui/status';
import { excerptOf } from './excerpts';
import type { TraceFile } from './format';
import { readAssembly, readListing } from './listings';
import { parseAsFarAsItGoes } from './salvage';
import { SeafanReader } from './seafan_passes';
import { V8Reader } from './v8_passes';

const VERSION = 1;
/** The sequences are V8's register allocation, whose outcome is the disassembly. */
const KNOWN_PHASES = /^(graph|schedule|disassembly|instructions|sequence|turboshaft_graph|turboshaft_custom_data)$/;

function readSources(file: TraceFile): FunctionSource[] {
  const sources = Object.entries({ '-1': file.function ?? {}, ...file.sources }).map(([id, source]) => {
    const span = { file: source.sourceName ?? '', text: source.sourceText ?? '', start: source.startPosition ?? 0 };
    const bytecode = (file.bytecodeSources?.[id]?.bytecodeSource.data ?? []).map((line) => ({
      offset: line.offset,
      text: line.disassembly.replace(/^([0-9a-f]{2} )+\s*/, ''),
      scriptOffset: line.seafan?.scriptOffset ?? -1,
      feedback: line.seafan?.feedback ?? '',
    }));
    const name = source.functionName || '(anonymous)';
    return { ...span, id: Number(id), name, excerpts: [excerptOf(span, source.seafan?.line)], bytecode };
  });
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
  const reader = file.seafanVersion ? new SeafanReader(ops) : new V8Reader(ops);
  file.phases.forEach((phase, index, phases) => {
    try {
      reader.read(phase, phases.slice(index + 1));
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
  const unknown = new Set(file.phases.map((phase) => phase.type).filter((type) => !KNOWN_PHASES.test(type)));
  if (unknown.size) notices.push(`This page cannot show the phases of type ${[...unknown].join(', ')}.`);
  const sources = readSources(file);
  return {
    name: sources[0]!.name,
    compiler: file.seafanVersion ? 'Seafan' : 'V8',
    sources,
    inlinings: readInlinings(file),
    passes: reader.passes,
    ops,
    llvm: readListing(file.seafan?.llvm ?? ''),
    registers: readListing(file.seafan?.registers ?? ''),
    assembly: readAssembly(file.phases, reader.passes.at(-1)!),
    deopts: file.seafan?.deopts ?? [],
    shapes: new Map(file.seafan?.shapes?.map(({ name, description }) => [`@${name}`, description])),
    rules: file.seafan?.rules ?? [],
    samples: new Map(),
    notices,
  };
}
