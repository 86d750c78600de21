// The compilations that the page can show: those embedded in it, and the files that were dropped on it.

import type { Compilation } from '../model';
import { describePlace, nameOf } from '../run/report';
import type { CompilationSummary, RunReport } from '../run/report';
import { percent } from '../ui/dom';
import { withLines, withOriginals } from './excerpts';
import type { KnownText } from './excerpts';
import { readTrace } from './trace';

/** The element holds JSON, deflated and then in base 64. */
async function unpack(element: Element): Promise<string> {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
}

/** Says all that tells it from the other compilations of its function, and of functions with the same name. */
function titlesOf(report: RunReport): Map<string, string> {
  const summaries = new Map(report.compilations.map((summary) => [summary.id, summary]));
  const titles = report.functions.flatMap(({ place, events }) => {
    const own = events.flatMap(({ kind, compilation }) => (kind === 'compiling' && summaries.get(compilation!)) || []);
    return own.map((summary, index): [string, string] => {
      const end = events.find(
        ({ kind, compilation }) => compilation === summary.id && /deoptimized|invalidated|dropped/.test(kind),
      );
      const facts = [
        `${summary.id}: ${nameOf(summary)}`,
        own.length > 1 && `${index + 1} of ${own.length}`,
        summary.osr && 'one loop',
        end && (end.warmUp ? 'ended in warm-up' : [end.kind, end.text].filter(Boolean).join(': ')),
        describePlace(place),
        summary.samples > 0 && percent(summary.samples, report.runSamples),
      ];
      return [String(summary.id), facts.filter(Boolean).join(', ')];
    });
  });
  return new Map(titles);
}

function samplesOf(summary?: CompilationSummary): Map<number, number> {
  return new Map(Object.entries(summary?.nodeSamples ?? {}).map(([node, count]) => [Number(node), count]));
}

export interface Entry {
  id: string;
  /** That of its function. */
  name: string;
  title: string;
  samples: number;
  read: () => Promise<Compilation>;
  loaded?: Compilation;
}

export class Library {
  readonly entries: Entry[] = [];
  report?: RunReport;
  private readonly texts: KnownText[] = [];

  async readPage(): Promise<void> {
    const report = document.getElementById('report');
    if (report) this.report = JSON.parse(await unpack(report)) as RunReport;
    for (const text of this.report?.scripts ?? []) this.addScript(text);
    const summaries = new Map(this.report?.compilations.map((summary) => [String(summary.id), summary]));
    const titles = this.report && titlesOf(this.report);
    for (const element of document.querySelectorAll<HTMLElement>('script[data-compilation]')) {
      const id = element.dataset.compilation!;
      const summary = summaries.get(id);
      this.entries.push({
        id,
        name: summary?.name ?? '',
        samples: summary?.samples ?? 0,
        title: titles?.get(id) ?? `Compilation ${id}`,
        read: async () => ({ ...readTrace(await unpack(element)), samples: samplesOf(summary) }),
      });
    }
  }

  /** Its text gives V8's functions their line numbers. */
  addScript(text: string): void {
    this.texts.push({ text, start: 0, line: 1 });
  }

  async addTrace(file: File): Promise<Entry> {
    const compilation = readTrace(await file.text());
    for (const { text, start, excerpts } of compilation.sources) {
      const { line } = excerpts[0]!;
      if (line) this.texts.push({ text, start, line });
    }
    const title = `${file.name} (${compilation.compiler})`;
    const namesakes = this.entries.filter((entry) => entry.title.startsWith(title)).length;
    const entry = {
      id: `file${this.entries.length}`,
      name: compilation.name,
      samples: 0,
      title: namesakes ? `${title}, file ${namesakes + 1}` : title,
      read: () => Promise.resolve(compilation),
    };
    this.entries.push(entry);
    return entry;
  }

  /** Gives the same object each time, until more is known of its sources. */
  async load(entry: Entry): Promise<Compilation> {
    if (!entry.loaded) {
      const compilation = await entry.read();
      entry.loaded = this.report ? withOriginals(compilation, this.report) : compilation;
    }
    return (entry.loaded = withLines(entry.loaded, this.texts));
  }

  hottest(): Entry | undefined {
    return this.entries.toSorted((a, b) => b.samples - a.samples)[0];
  }

  /** What it is most likely to be compared with: the latest of the same name, or else itself, at another pass. */
  rivalOf(entry: Entry): Entry {
    const shortName = ({ name }: Entry): string | undefined => name.split('.').pop();
    return this.entries.findLast((other) => other !== entry && shortName(other) === shortName(entry)) ?? entry;
  }

  find(id: string): Entry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }
}
