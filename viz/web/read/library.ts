// The compilations that the page can show: those embedded in it, and the files that were dropped on it.

import type { Compilation } from '../model';
import type { RunReport } from '../run/report';
import { readTrace } from './trace';

/** The element holds JSON, deflated and then in base 64. */
async function unpack(element: Element): Promise<string> {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
}

export interface Entry {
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
        title: summary ? `${id}: ${summary.name || '(anonymous)'}${summary.osr ? ' (loop)' : ''}` : `Compilation ${id}`,
        load: () => (compilation ??= unpack(element).then(readTrace)),
      });
    }
  }

  async addFile(file: File): Promise<Entry> {
    const compilation = readTrace(await file.text());
    const entry = {
      id: `file${this.entries.length}`,
      title: `${file.name} (${compilation.compiler})`,
      load: () => Promise.resolve(compilation),
    };
    this.entries.push(entry);
    return entry;
  }

  find(id: string): Entry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }
}
