// All that the user has chosen. It lives in the URL's fragment, so a link or a reload brings it back.

export type Selection =
  | { kind: 'nodes'; ids: number[] }
  | { kind: 'source' | 'bytecode'; sourceId: number; offset: number };

const DEFAULTS = {
  /** "overview", "compilation" or "shapes". */
  view: '',
  compilation: '',
  /** -1 is the last. */
  pass: -1,
  /** "blocks" or "sea". */
  graph: 'blocks',
  /** As `formatSelection` writes it. */
  select: '',
  /** The radius of the neighbourhood that is shown; 0 shows everything. */
  focus: 0,
  changes: true,
  types: true,
  states: false,
  constants: false,
  shape: 0,
  /** "light" or "dark"; else the system's. */
  theme: '',
};

export type State = typeof DEFAULTS;

export function formatSelection(selection: Selection): string {
  return selection.kind === 'nodes'
    ? selection.ids.join('_')
    : `${selection.kind}_${selection.sourceId}_${selection.offset}`;
}

export function parseSelection(text: string): Selection {
  const [kind, sourceId, offset] = text.split('_');
  if (kind === 'source' || kind === 'bytecode') return { kind, sourceId: Number(sourceId), offset: Number(offset) };
  return { kind: 'nodes', ids: text.match(/\d+/g)?.map(Number) ?? [] };
}

function parseFragment(fragment: string): State {
  const given = new URLSearchParams(fragment.slice(1));
  const entries = Object.entries(DEFAULTS).map(([key, initial]) => {
    const text = given.get(key);
    if (text === null) return [key, initial];
    if (typeof initial === 'number') return [key, /^\d+$/.test(text) ? Number(text) : initial];
    return [key, typeof initial === 'boolean' ? text === 'true' : text];
  });
  return Object.fromEntries(entries) as State;
}

/** The fragment for the defaults with these changes. */
export function fragmentOf(state: Partial<State>): string {
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key as keyof State]);
  return `#${new URLSearchParams(changed.map(([key, value]) => [key, String(value)])).toString()}`;
}

export class Store {
  state = parseFragment(location.hash);

  constructor(private readonly onChange: () => void) {
    addEventListener('hashchange', () => {
      this.state = parseFragment(location.hash);
      onChange();
    });
  }

  /** Only a change of view or of compilation is a step for the Back button. */
  set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    history['view' in changes ? 'pushState' : 'replaceState'](null, '', fragmentOf(this.state));
    this.onChange();
  }

  select(selection: Selection): void {
    this.set({ select: formatSelection(selection) });
  }

  open(compilation: string | number, node?: number): void {
    this.set({
      view: 'compilation',
      compilation: String(compilation),
      pass: -1,
      focus: 0,
      select: node ? String(node) : '',
    });
  }
}
