// The compilations that the page can show: those embedded in it, and the files that were dropped on it.

import type { Compilation } from '../model';
import { percent } from '../ui/dom';
import type { CompilationSummary, RunReport } from '../run/report';
import { readTrace } from './trace';

/** The element holds JSON, deflated and then in base 64. */
async function unpack(element: Element): Promise<string> {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
}

/** Fewer say nothing of where in the code the time went. */
const LEAST_SAMPLES = 20;

function withHeat(compilation: Compilation, summary?: CompilationSummary): Compilation {
  if (!summary || summary.samples < LEAST_SAMPLES) return compilation;
  const shares = Object.entries(summary.nodeSamples).map(
    ([node, count]) => [Number(node), count / summary.samples] as const,
  );
  return { ...compilation, heat: new Map(shares) };
}

function titleOf({ id, name, osr, samples }: CompilationSummary, report: RunReport): string {
  return `${id}: ${name}${osr ? ' (loop)' : ''}${samples ? `, ${percent(samples, report.sampleCount)}` : ''}`;
}

export interface Entry {
  samples: number;
  id: string;
  title: string;
  load: () => Promise<Compilation>;
}

export class Library {
  readonly entries: Entry[] = [];
  report?: RunReport;

  async readPage(): Promise<void> {
    const report = document.getElementById('report');
    if (report) this.report = JSON.parse(await unpack(report)) as RunReport;
    const summaries = new Map(this.report?.compilations.map((summary) => [String(summary.id), summary]));
    for (const element of document.querySelectorAll<HTMLElement>('script[data-compilation]')) {
      const id = element.dataset.compilation!;
      const summary = summaries.get(id);
      let compilation: Promise<Compilation> | undefined;
      this.entries.push({
        id,
        samples: summary?.samples ?? 0,
        title: summary ? titleOf(summary, this.report!) : `Compilation ${id}`,
        load: () => (compilation ??= unpack(element).then((text) => withHeat(readTrace(text), summary))),
      });
    }
  }

  async addFile(file: File): Promise<Entry> {
    const compilation = readTrace(await file.text());
    const entry = {
      samples: 0,
      id: `file${this.entries.length}`,
      title: `${file.name} (${compilation.compiler})`,
      load: () => Promise.resolve(compilation),
    };
    this.entries.push(entry);
    return entry;
  }

  hottest(): Entry | undefined {
    return this.entries.toSorted((a, b) => b.samples - a.samples)[0];
  }

  find(id: string): Entry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }
}
