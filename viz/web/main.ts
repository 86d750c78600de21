// The page: its header, the choice between the views, and files that are dropped on it.

import { CompareView } from './compilation/compare_view';
import { CompilationView } from './compilation/compilation_view';
import { RuleDialog } from './compilation/rule_dialog';
import type { Compilation } from './model';
import { lacksLines } from './read/excerpts';
import { Library } from './read/library';
import type { Entry } from './read/library';
import { CallsView } from './run/calls_view';
import { Links } from './run/links';
import { nodeInRun } from './run/node_in_run';
import { overview } from './run/overview';
import { ShapesView } from './run/shapes_view';
import { SourceView } from './run/source_view';
import { Store } from './state';
import { html, part } from './ui/dom';
import type { Child } from './ui/dom';
import { listenForKeys, showHelp } from './ui/keys';
import type { Shortcut } from './ui/keys';
import { clearMessages, messageOf, showMessage, withProgress } from './ui/status';
import { listenForTerms } from './ui/terms';
import { saveViewpoint } from './ui/viewpoint';
import type { Restore } from './ui/viewpoint';

const VIEW_KEYS: Record<string, string> = {
  O: 'overview',
  F: 'calls',
  P: 'source',
  S: 'shapes',
  C: 'compilation',
  V: 'compare',
};

interface RunView {
  element: HTMLElement;
  show?(): void;
  shortcuts?(): Shortcut[];
}

const RUN_VIEWS = new Map<string, (links: Links) => RunView>([
  ['overview', (links) => ({ element: overview(links) })],
  ['calls', (links) => new CallsView(links)],
  ['source', (links) => new SourceView(links)],
  ['shapes', (links) => new ShapesView(links)],
]);

function noticesOf({ notices, sources }: Compilation): string[] {
  const file = sources.find(lacksLines)?.file.split('/').pop();
  const lack = `V8's file has no line numbers, so these count from each function's start. Drop ${file || 'the script'} here to see the true ones.`;
  return file === undefined ? notices : [...notices, lack];
}

class App {
  private readonly library = new Library();
  /** By the step of the browser's history, and by the view's element. */
  private readonly viewpoints = new Map<number | Element, Restore>();
  private readonly store = new Store(
    () => void this.refresh(),
    (step) => step === this.shownStep && this.viewpoints.set(step, saveViewpoint(part('main'))),
  );
  private readonly compilationView = new CompilationView(this.store);
  private readonly columns = this.compilationView.arrangeInColumns();
  private readonly compareView = new CompareView(this.store);
  private readonly ruleDialog = new RuleDialog(this.store);
  private readonly runViews = new Map<string, RunView>();
  private readonly menu = part('compilations') as HTMLSelectElement;
  private readonly placeholder = html('p', { class: 'placeholder' });
  private links?: Links;
  private shownStep?: number;
  private shownCompilations: Compilation[] = [];
  private viewShortcuts = (): Shortcut[] => [];
  private isStale = false;

  async start(): Promise<void> {
    await withProgress('Reading the page', () => this.library.readPage());
    const { report } = this.library;
    if (report) document.title = `${report.program} – Seafan`;
    this.links = report && new Links(report, this.store, (id) => this.library.find(String(id))?.title);
    this.listen();
    part('main').removeAttribute('aria-busy');
    await this.refresh();
  }

  private view(): string {
    const { view } = this.store.state;
    if (view === 'compilation' || view === 'compare') return view;
    return this.links ? (RUN_VIEWS.has(view) ? view : 'overview') : 'compilation';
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
    listenForTerms();
  }

  private shortcuts(): Shortcut[] {
    return [
      ...this.viewShortcuts(),
      {
        keys: Object.keys(VIEW_KEYS),
        meaning: 'the overview, the calls, the source, the shapes, the compilation, a comparison',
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
    this.store.set({ theme: isDark ? 'light' : 'dark' }, true);
  }

  private async openFiles(files: File[]): Promise<void> {
    clearMessages('error');
    for (const file of files) {
      try {
        await withProgress(`Reading ${file.name}`, () => this.openFile(file));
      } catch (error) {
        showMessage('error', `Cannot read ${file.name}: ${messageOf(error)}.`);
      }
    }
  }

  private async openFile(file: File): Promise<void> {
    if (/\.[cm]?[jt]s$/.test(file.name)) {
      this.library.addScript(await file.text());
      return this.store.set({});
    }
    const { id } = await this.library.addTrace(file);
    if (this.view() === 'compare') this.store.set({ other: id, otherPass: -1, select: '' });
    else this.store.open(id);
  }

  /** Choices made while the page is busy are shown together afterwards. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (part('main').ariaBusy) return;
    part('main').ariaBusy = 'true';
    while (this.isStale) {
      this.isStale = false;
      const { step } = this.store;
      await this.render().catch((error: unknown) => showMessage('error', `Cannot show this: ${messageOf(error)}.`));
      if (step !== this.shownStep) this.viewpoints.get(step)?.();
      this.shownStep = step;
    }
    part('main').ariaBusy = null;
  }

  private async render(): Promise<void> {
    const { compilation, other, theme } = this.store.state;
    const view = this.view();
    const entry = compilation ? this.library.find(compilation) : this.library.hottest();
    document.documentElement.dataset.theme = theme;
    for (const name of Object.values(VIEW_KEYS)) {
      part(`${name}-tab`).ariaPressed = String(name === view);
      part(`${name}-tab`).hidden = RUN_VIEWS.has(name) ? !this.links : !this.links && !entry;
    }
    this.fill(this.menu, entry);
    this.menu.hidden = this.library.entries.length === 0 || view === 'compare';

    const makeRunView = RUN_VIEWS.get(view);
    if (makeRunView) {
      const shown = this.runViews.get(view) ?? makeRunView(this.links!);
      this.runViews.set(view, shown);
      this.display(shown.element, () => shown.shortcuts?.() ?? []);
      shown.show?.();
    } else if (!entry) {
      const lack = compilation ? `This page does not hold compilation ${compilation}.` : 'Nothing was compiled.';
      const notes = this.library.report?.notes.join(' ') ?? '';
      this.placeholder.textContent = `${lack} ${notes} Drop a turbo-*.json file here, from Seafan or from node --trace-turbo.`;
      this.display(this.placeholder, () => []);
    } else if (view === 'compare') {
      await this.renderComparison(entry, this.library.find(other) ?? this.library.rivalOf(entry));
    } else {
      const loaded = await this.load(entry);
      this.display(this.columns, () => this.compilationView.shortcuts(), [loaded]);
      await this.compilationView.show(loaded, (id) => this.inRun(loaded, id));
    }
    this.ruleDialog.show(this.shownCompilations);
  }

  private async renderComparison(left: Entry, right: Entry): Promise<void> {
    const view = this.compareView;
    this.fill(view.left.menu, left);
    this.fill(view.right.menu, right);
    const loaded = [await this.load(left), await this.load(right)] as const;
    this.display(view.element, () => view.shortcuts(), [...loaded]);
    await view.show(...loaded, (compilation, id) => this.inRun(compilation, id));
  }

  private fill(menu: HTMLSelectElement, chosen?: Entry): void {
    for (const { id, title } of this.library.entries.slice(menu.length)) menu.add(new Option(title, id));
    menu.value = chosen?.id ?? '';
    menu.title = chosen?.title ?? '';
  }

  private load(entry: Entry): Promise<Compilation> {
    const load = (): Promise<Compilation> => this.library.load(entry);
    return entry.loaded ? load() : withProgress(`Reading ${entry.title}`, load);
  }

  private inRun(compilation: Compilation, id: number): Child[] {
    const entry = this.library.entries.find(({ loaded }) => loaded === compilation);
    return this.links ? nodeInRun(this.links, Number(entry?.id), compilation, id) : [];
  }

  /** A view that was left comes back as it was. */
  private display(element: HTMLElement, shortcuts: () => Shortcut[], compilations: Compilation[] = []): void {
    const main = part('main');
    this.viewShortcuts = shortcuts;
    if (!element.isConnected || compilations.some((one, index) => one !== this.shownCompilations[index])) {
      clearMessages('notice');
      for (const notice of new Set(compilations.flatMap(noticesOf))) showMessage('notice', notice);
    }
    this.shownCompilations = compilations;
    if (element.isConnected) return;
    if (main.firstElementChild) this.viewpoints.set(main.firstElementChild, saveViewpoint(main));
    main.replaceChildren(element);
    main.scrollTo(0, 0);
    this.viewpoints.get(element)?.();
  }
}

new App().start().catch((error: unknown) => showMessage('error', `This page is damaged: ${messageOf(error)}.`));
