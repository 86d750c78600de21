// The page: its header, the choice between the three views, and files that are dropped on it.

import { CompilationView } from './compilation/compilation_view';
import { Library } from './read/library';
import { overview } from './run/overview';
import { ShapesView } from './run/shapes_view';
import { Store } from './state';
import { html, part } from './ui/dom';
import { listenForKeys, showHelp } from './ui/keys';
import type { Shortcut } from './ui/keys';
import { clearMessages, messageOf, showMessage, withProgress } from './ui/status';

const VIEW_KEYS: Record<string, string> = { O: 'overview', C: 'compilation', S: 'shapes' };

class App {
  private readonly library = new Library();
  private readonly store = new Store(() => void this.refresh());
  private readonly compilationView = new CompilationView(this.store);
  private readonly menu = part('compilations') as HTMLSelectElement;
  private readonly placeholder = html('p', { class: 'placeholder' });
  private overview?: HTMLElement;
  private shapesView?: ShapesView;
  private loadedId?: string;
  private isStale = false;

  async start(): Promise<void> {
    await withProgress('Reading the page', () => this.library.readPage());
    const { report } = this.library;
    if (report) document.title = `${report.program} – Seafan`;
    this.shapesView = report && new ShapesView(report, this.store);
    this.listen();
    part('main').removeAttribute('aria-busy');
    await this.refresh();
  }

  private view(): string {
    const { view } = this.store.state;
    return this.library.report && view !== 'compilation' ? (view === 'shapes' ? view : 'overview') : 'compilation';
  }

  private listen(): void {
    for (const view of Object.values(VIEW_KEYS))
      part(`${view}-tab`).addEventListener('click', () => this.store.set({ view }));
    this.menu.addEventListener('change', () => this.store.open(this.menu.value));
    part('theme').addEventListener('click', () => this.switchTheme());
    part('show-help').addEventListener('click', () => showHelp(this.shortcuts()));
    const chooser = part('file') as HTMLInputElement;
    part('open').addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', () => {
      void this.openFiles([...(chooser.files ?? [])]);
      chooser.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      void this.openFiles([...(event.dataTransfer?.files ?? [])]);
    });
    listenForKeys(() => this.shortcuts());
  }

  private shortcuts(): Shortcut[] {
    const shown = part('main').firstElementChild;
    const shapes = shown === this.shapesView?.element ? this.shapesView : undefined;
    const walkShapes = {
      keys: ['k', 'j'],
      meaning: 'previous or next shape',
      run: (key: string) => shapes?.walk(key === 'j' ? 1 : -1),
    };
    return [
      ...(shown === this.compilationView.element ? this.compilationView.shortcuts() : []),
      ...(shapes ? [walkShapes, ...shapes.canvas.shortcuts()] : []),
      {
        keys: Object.keys(VIEW_KEYS),
        meaning: 'the overview, the compilation, the shapes',
        run: (key) => this.store.set({ view: VIEW_KEYS[key] }),
      },
      {
        keys: ['{', '}'],
        meaning: 'previous or next compilation',
        run: (key) => this.stepCompilation(key === '}' ? 1 : -1),
      },
      { keys: ['T'], meaning: 'light or dark theme', run: () => this.switchTheme() },
      { keys: ['?'], meaning: 'this list', run: () => showHelp(this.shortcuts()) },
    ];
  }

  private stepCompilation(direction: number): void {
    const entry = this.library.entries[this.menu.selectedIndex + direction];
    if (entry) this.store.open(entry.id);
  }

  private switchTheme(): void {
    const isDark = this.store.state.theme
      ? this.store.state.theme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    this.store.set({ theme: isDark ? 'light' : 'dark' });
  }

  private async openFiles(files: File[]): Promise<void> {
    clearMessages('error');
    for (const file of files) {
      try {
        const entry = await withProgress(`Reading ${file.name}`, () => this.library.addFile(file));
        this.store.open(entry.id);
      } catch (error) {
        showMessage('error', `Cannot read ${file.name}: ${messageOf(error)}.`);
      }
    }
  }

  /** Choices made while the page is busy are shown together afterwards. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (part('main').ariaBusy) return;
    part('main').ariaBusy = 'true';
    while (this.isStale) {
      this.isStale = false;
      await this.render().catch((error: unknown) => showMessage('error', `Cannot show this: ${messageOf(error)}.`));
    }
    part('main').ariaBusy = null;
  }

  private async render(): Promise<void> {
    const { entries, report } = this.library;
    const { compilation, theme } = this.store.state;
    const view = this.view();
    const entry = compilation ? this.library.find(compilation) : this.library.hottest();
    document.documentElement.dataset.theme = theme;
    for (const name of Object.values(VIEW_KEYS)) {
      part(`${name}-tab`).ariaPressed = String(name === view);
      part(`${name}-tab`).hidden = !report;
    }
    for (const { id, title } of entries.slice(this.menu.length)) this.menu.add(new Option(title, id));
    this.menu.value = entry?.id ?? '';
    this.menu.hidden = entries.length === 0;

    if (view === 'overview') return this.display((this.overview ??= overview(report!, this.store)));
    if (view === 'shapes') {
      this.display(this.shapesView!.element);
      return this.shapesView!.show();
    }
    if (!entry) {
      const lack = compilation ? `This page does not hold compilation ${compilation}.` : 'Nothing was compiled.';
      this.placeholder.textContent = `${lack} Drop a turbo-*.json file here, from Seafan or from node --trace-turbo.`;
      return this.display(this.placeholder);
    }
    const loaded = await (entry.id === this.loadedId
      ? entry.load()
      : withProgress(`Reading ${entry.title}`, entry.load));
    this.loadedId = entry.id;
    this.display(this.compilationView.element);
    await this.compilationView.show(loaded);
  }

  private display(element: HTMLElement): void {
    if (!element.isConnected) part('main').replaceChildren(element);
  }
}

new App().start().catch((error: unknown) => showMessage('error', `This page is damaged: ${messageOf(error)}.`));
