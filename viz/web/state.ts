// All that the user has chosen. It lives in the URL's fragment, so a link, a reload or the Back button brings it back.

export interface PlaceSelection {
  kind: 'source' | 'bytecode';
  places: { sourceId: number; offset: number }[];
}

export type Selection = { kind: 'nodes'; ids: number[] } | PlaceSelection;

const DEFAULTS = {
  /** "overview", "calls", "source", "compilation", "compare" or "shapes". */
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
  /** The rule whose text is shown. */
  rule: '',
  /** The right side of a comparison, its pass, and whether the selection was made there. */
  other: '',
  otherPass: -1,
  selectsOther: false,
  /** The pane that a comparison shows under each graph. */
  pane: 'source',
  /** These three are indices into the report's lists, or -1. */
  function: -1,
  finding: -1,
  script: -1,
  /** In that script. */
  offset: -1,
  shape: 0,
  /** The node of the call tree that the flame graph is zoomed to. */
  call: 1,
  /** "light" or "dark"; else the system's. */
  theme: '',
};

export type State = typeof DEFAULTS;

export function formatSelection(selection: Selection): string {
  if (selection.kind === 'nodes') return selection.ids.join('_');
  const places = selection.places.flatMap(({ sourceId, offset }) => [sourceId, offset]);
  return places.length ? [selection.kind, ...places].join('_') : '';
}

export function parseSelection(text: string): Selection {
  const [kind] = text.split('_');
  if (kind !== 'source' && kind !== 'bytecode') return { kind: 'nodes', ids: text.match(/\d+/g)?.map(Number) ?? [] };
  const pairs = [...text.matchAll(/_(-?\d+)_(-?\d+)/g)];
  return {
    kind,
    places: pairs.map(([, sourceId, offset]) => ({ sourceId: Number(sourceId), offset: Number(offset) })),
  };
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

function fragmentOf(state: State): string {
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key as keyof State]);
  return `#${new URLSearchParams(changed.map(([key, value]) => [key, String(value)])).toString()}`;
}

/** What a view reads and changes: the store, or one side of a comparison. */
export abstract class Choices {
  abstract readonly state: State;
  /** Goes up whenever something is selected, even the same again: that is a wish to see it. */
  abstract readonly pickCount: number;

  /** Each change is a step for the Back button, unless it continues the last one, as the dragging of a slider does. */
  abstract set(changes: Partial<State>, isSameStep?: boolean): void;

  select(selection: Selection): void {
    this.set({ select: formatSelection(selection) });
  }
}

export class Store extends Choices {
  state = parseFragment(location.hash);
  pickCount = 0;
  /** Names the entry of the browser's history that is shown. */
  step = Store.markStep();

  /** `onLeave` is called while the step that is left is still shown. */
  constructor(
    private readonly onChange: () => void,
    private readonly onLeave: (step: number) => void,
  ) {
    super();
    addEventListener('popstate', () => {
      onLeave(this.step);
      this.step = Store.markStep();
      this.state = { ...parseFragment(location.hash), ...(this.state.theme && { theme: this.state.theme }) };
      onChange();
    });
  }

  private static markStep(): number {
    if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
    return history.state as number;
  }

  set(changes: Partial<State>, isSameStep = false): void {
    const state = { ...this.state, ...changes };
    const isNewStep = !isSameStep && fragmentOf(state) !== fragmentOf(this.state);
    if (isNewStep) {
      this.onLeave(this.step);
      this.step = Math.random();
    }
    this.state = state;
    if ('select' in changes || 'offset' in changes || 'shape' in changes) this.pickCount++;
    // First, since a browser may refuse to record the steps of a key that is held down.
    this.onChange();
    history[isNewStep ? 'pushState' : 'replaceState'](this.step, '', fragmentOf(state));
  }

  open(compilation: string | number, node?: number): void {
    const select = node ? String(node) : '';
    this.set({
      view: 'compilation',
      compilation: String(compilation),
      pass: -1,
      focus: 0,
      select,
      selectsOther: false,
    });
  }
}
