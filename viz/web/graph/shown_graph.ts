// Which nodes of a pass are shown, and the text and marks of each. Both graph views start from this.

import { Counterparts } from '../analysis/counterparts';
import { blocksWithRemoved, changesIn, isMoved } from '../analysis/diff';
import type { Change } from '../analysis/diff';
import { blocksOf, neighbourhood } from '../analysis/flow';
import { deoptsIn, describeHeat, loopsIn, sampleCountOf, samplesIn } from '../analysis/heat';
import { describePosition } from '../analysis/places';
import { isFixed } from '../model';
import type { Block, Compilation, Input, IrNode } from '../model';
import type { State } from '../state';
import { shorten, svg } from '../ui/dom';

const MAX_PARAMETERS_LENGTH = 30;
const MAX_CONSTANT_LENGTH = 18;
const MAX_OPERANDS = 6;
/** Its number means nothing to a reader, who finds its feedback beside the bytecode. */
const SITE = /(<|, )@site\d+>$/;

export interface ShowOptions extends Pick<State, 'pass' | 'changes' | 'types' | 'states' | 'constants'> {
  /** Shown whatever they are. */
  forced: number[];
  /** If given, only the nodes within so many edges of these, or of what stands for them in the pass, are shown. */
  focus?: { centre: number[]; radius: number };
}

/** A stretch of a node's text. One that names an input leads to it. */
export interface Run {
  text: string;
  className: string;
  input?: number;
}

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
  if (node.category === 'state') return !options.states;
  return node.category === 'constant' && !options.constants;
}

/** What the pass removed is near if it was near before the pass. */
function nodesInFocus(compilation: Compilation, { pass, focus, states }: ShowOptions): Set<number> | undefined {
  if (!focus) return undefined;
  const counterparts = new Counterparts(compilation, { kind: 'nodes', ids: focus.centre });
  const { nodes } = compilation.passes[pass]!;
  const near = (index: number, centre: Iterable<number>): number[] => [
    ...neighbourhood(compilation.passes[index]!.nodes, [...centre], focus.radius, states),
  ];
  const before = pass > 0 ? near(pass - 1, counterparts.nodesIn(pass - 1)) : [];
  const isCentreRemoved = focus.centre.some((id) => before.includes(id) && !nodes.has(id));
  const now = near(pass, [...counterparts.nodesIn(pass), ...counterparts.replacementsIn(pass)]);
  const only = new Set([...now, ...before.filter((id) => isCentreRemoved || !nodes.has(id))]);
  return only.size ? only : undefined;
}

export class ShownGraph {
  /** With only the shown nodes. */
  readonly blocks: Block[];
  readonly nodes = new Map<number, IrNode>();
  readonly isFocused: boolean;
  private readonly changes: Map<number, Change>;
  private readonly samples: Map<number, number>;
  private readonly failed: Set<number>;
  private readonly find: (id: number) => IrNode | undefined;

  constructor(
    private readonly compilation: Compilation,
    readonly options: ShowOptions,
  ) {
    const pass = compilation.passes[options.pass]!;
    const before = options.changes ? compilation.passes[options.pass - 1] : undefined;
    this.changes = before ? changesIn(compilation)[options.pass]! : new Map<number, Change>();
    this.samples = samplesIn(compilation, options.pass);
    this.failed = new Set(deoptsIn(compilation, options.pass).map((deopt) => deopt.check));
    this.find = (id) => pass.nodes.get(id) ?? before?.nodes.get(id);
    const only = nodesInFocus(compilation, options);
    this.isFocused = only !== undefined;
    const isShown = (node: IrNode): boolean =>
      options.forced.includes(node.id) || (!isHiddenKind(node, options) && (only?.has(node.id) ?? true));
    this.blocks = (before ? blocksWithRemoved(before, pass) : blocksOf(pass)).map((block) => {
      const shown = block.nodes.map((id) => this.find(id)!).filter(isShown);
      for (const node of shown) this.nodes.set(node.id, node);
      return { ...block, nodes: shown.map((node) => node.id) };
    });
  }

  /** Those that are shown. A control or effect chain is followed through its hidden links. */
  inputsOf(node: IrNode): Input[] {
    return node.inputs.flatMap(({ node: id, kind }) => {
      let input = this.find(id);
      const isChain = kind === 'control' || kind === 'effect';
      while (isChain && input && !this.nodes.has(input.id) && isHiddenKind(input, this.options))
        input = this.find(input.inputs.find((earlier) => earlier.kind === kind)?.node ?? -1);
      const isShown = input !== node && this.nodes.has(input?.id ?? -1) && (kind !== 'state' || this.options.states);
      return isShown ? { node: input!.id, kind } : [];
    });
  }

  changeOf(id: number): Change | undefined {
    return this.changes.get(id);
  }

  hasMoved(id: number): boolean {
    const { passes } = this.compilation;
    const [before, after] = [passes[this.options.pass - 1], passes[this.options.pass]!];
    return before !== undefined && isMoved(id, before, after);
  }

  hasDeoptimized(id: number): boolean {
    return this.failed.has(id);
  }

  /** Its share of the time that was spent in this compilation's code. */
  heatOf(node: IrNode): number {
    return (this.samples.get(node.id) ?? 0) / (sampleCountOf(this.compilation) || 1);
  }

  /** By the block that heads each. */
  loopTitles(): Map<number, string> {
    return new Map(
      loopsIn(this.compilation, this.options.pass).map(({ block, samples }) => [
        block,
        `loop B${block}${samples ? `, ${describeHeat(this.compilation, samples)}` : ''}`,
      ]),
    );
  }

  /** That of the last of these nodes that has a fixed place. */
  placeOf(nodes: IrNode[]): string {
    const node = nodes.slice(1).findLast((one) => one.scriptOffset >= 0 && isFixed(one));
    return node ? describePosition(this.compilation, node) : '';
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
        ? shorten(input.label.slice(input.op.length).replace(/^[[<](.*)[\]>]$/s, '$1') || input.op, MAX_CONSTANT_LENGTH)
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
