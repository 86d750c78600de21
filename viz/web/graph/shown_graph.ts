// Which nodes of a pass are shown, and the text and marks of each. Both graph views start from this.

import { memoize } from '../analysis/collections';
import { sourceIdOf } from '../analysis/counterparts';
import { blocksWithRemoved, changesIn } from '../analysis/diff';
import type { Change } from '../analysis/diff';
import { blocksOf } from '../analysis/flow';
import type { Block, Compilation, FunctionSource, IrNode } from '../model';
import type { State } from '../state';
import { shorten, svg } from '../ui/dom';
import { splitLines } from '../ui/tokens';

const MAX_PARAMETERS_LENGTH = 30;
const MAX_CONSTANT_LENGTH = 18;
const MAX_OPERANDS = 6;
/** Its number means nothing to a reader, who finds its feedback beside the bytecode. */
const SITE = /(<|, )@site\d+>$/;

export interface ShowOptions extends Pick<State, 'pass' | 'changes' | 'types' | 'states' | 'constants'> {
  /** Shown whatever they are. */
  forced: number[];
  /** If given, no others are shown. */
  only?: number[];
}

/** A stretch of a node's text. One that names an input leads to it. */
export interface Run {
  text: string;
  className: string;
  input?: number;
}

const linesOf = memoize((source: FunctionSource) => splitLines(source.text));

/** The bounds of ranges are mostly next to a power of two. */
function asPower(digits: string): string {
  const exponent = Math.round(Math.log2(Number(digits)));
  const rest = Number(digits) - 2 ** exponent;
  return Math.abs(rest) > 9 ? digits : `2^${exponent}${rest > 0 ? '+' : ''}${rest || ''}`;
}

export const lengthOf = (runs: Run[]): number => runs.reduce((length, run) => length + run.text.length, 0);

export function drawRuns(runs: Run[], x: number, y: number): SVGElement {
  const spans = runs.map((run) => svg('tspan', { class: run.className, 'data-id': run.input }, run.text));
  return svg('text', { x, y }, spans);
}

export function isHiddenKind(node: IrNode, options: Pick<State, 'states' | 'constants'>): boolean {
  if (node.category === 'state' || node.op === 'Checkpoint') return !options.states;
  return node.category === 'constant' && !options.constants;
}

export class ShownGraph {
  /** With only the shown nodes. */
  readonly blocks: Block[];
  readonly nodes = new Map<number, IrNode>();
  private readonly changes: Map<number, Change>;
  private readonly find: (id: number) => IrNode | undefined;

  constructor(
    private readonly compilation: Compilation,
    readonly options: ShowOptions,
  ) {
    const pass = compilation.passes[options.pass]!;
    const before = options.changes ? compilation.passes[options.pass - 1] : undefined;
    this.changes = before ? changesIn(compilation)[options.pass]! : new Map<number, Change>();
    this.find = (id) => pass.nodes.get(id) ?? before?.nodes.get(id);
    const only = options.only && new Set(options.only);
    const isShown = (node: IrNode): boolean =>
      options.forced.includes(node.id) || (!isHiddenKind(node, options) && (only?.has(node.id) ?? true));
    this.blocks = (before ? blocksWithRemoved(before, pass) : blocksOf(pass)).map((block) => {
      const shown = block.nodes.map((id) => this.find(id)!).filter(isShown);
      for (const node of shown) this.nodes.set(node.id, node);
      return { ...block, nodes: shown.map((node) => node.id) };
    });
  }

  changeOf(id: number): Change | undefined {
    return this.changes.get(id);
  }

  hasDeoptimized(id: number): boolean {
    return this.compilation.deopts.some((deopt) => deopt.check === id);
  }

  /** Its share of the time that was spent in this compilation's code. */
  heatOf(node: IrNode): number {
    return this.compilation.heat.get(node.id) ?? 0;
  }

  /** The line of the last of these nodes that has a fixed place, with its function if that is inlined. */
  placeOf(nodes: IrNode[]): string {
    const node = nodes
      .slice(1)
      .findLast((one) => one.scriptOffset >= 0 && one.inputs.some(({ kind }) => kind === 'control'));
    const source = node && this.compilation.sources.find(({ id }) => id === sourceIdOf(this.compilation, node));
    if (!source?.text) return '';
    const line =
      source.line + linesOf(source).findLastIndex(({ offset }) => source.start + offset <= node!.scriptOffset);
    return source.id < 0 ? `line ${line}` : `${shorten(source.name.split('.').pop()!, MAX_CONSTANT_LENGTH)}:${line}`;
  }

  classesOf(node: IrNode): string {
    return `node ${node.category} ${this.changeOf(node.id) ?? ''} ${this.hasDeoptimized(node.id) ? 'deopted' : ''}`;
  }

  labelOf(node: IrNode): Run[] {
    return [
      { text: node.op, className: 'op' },
      {
        text: shorten(
          node.label.slice(node.op.length).replace(SITE, (_, lead) => (lead === '<' ? '' : '>')),
          MAX_PARAMETERS_LENGTH,
        ),
        className: 'parameters',
      },
    ];
  }

  /** Its inputs other than control, with a hidden constant written out in place. */
  operandsOf(node: IrNode): Run[] {
    const inputs = node.inputs.filter(({ kind }) => kind === 'value' || (kind === 'state' && this.options.states));
    const runs = inputs.slice(0, MAX_OPERANDS).flatMap(({ node: id }, index): Run[] => {
      const input = this.find(id);
      const isInline = input?.category === 'constant' && !this.nodes.has(id);
      const text = isInline
        ? shorten(input.label.slice(input.op.length).replace(/^[[<](.*)[\]>]$/s, '$1'), MAX_CONSTANT_LENGTH)
        : `#${id}`;
      return [
        { text: index ? ', ' : ' ', className: 'comma' },
        { text, className: isInline ? 'literal' : 'input', input: id },
      ];
    });
    return inputs.length > MAX_OPERANDS ? [...runs, { text: ', …', className: 'comma' }] : runs;
  }

  typeOf(node: IrNode): string {
    return this.options.types && node.category !== 'state'
      ? shorten(node.type.replace(/(?<=[[(] ?|, )\d{9,}(?=[,)\]])/g, asPower), 24)
      : '';
  }

  tooltipOf(node: IrNode): SVGElement {
    const lines = [
      `#${node.id} ${node.label}`,
      this.compilation.ops.get(node.op)?.meaning,
      node.type && `type: ${node.type}`,
    ];
    return svg('title', {}, lines.filter(Boolean).join('\n'));
  }
}
