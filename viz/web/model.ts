// One compilation as the page holds it, whichever compiler wrote the file.

export type InputKind = 'value' | 'state' | 'effect' | 'control';

export interface Input {
  node: number;
  kind: InputKind;
}

/** Each member is -1 where it is unknown; an inlining id of -1 means the compiled function itself. */
export interface Position {
  inliningId: number;
  bytecodeOffset: number;
  scriptOffset: number;
}

export interface Rewrite {
  pass: string;
  rule: string;
  subject: number;
}

export type Category = 'control' | 'phi' | 'state' | 'constant' | 'check' | 'generic' | 'memory' | 'pure';

export interface IrNode extends Position {
  id: number;
  op: string;
  label: string;
  type: string;
  inputs: Input[];
  category: Category;
  madeBy?: Rewrite;
}

export interface Block {
  nodes: number[];
  successors: number[];
  cold: boolean;
}

export interface Remark {
  node: number;
  missed: boolean;
  text: string;
}

export interface Pass {
  name: string;
  milliseconds?: number;
  /** The same object as the previous pass's if nothing changed. */
  nodes: Map<number, IrNode>;
  /** In reverse post-order. Missing for V8's unscheduled graphs. */
  blocks?: Block[];
  rewrites: Rewrite[];
  removedBy: Map<number, Rewrite>;
  remarks: Remark[];
}

export interface BytecodeLine {
  offset: number;
  text: string;
  scriptOffset: number;
  feedback: string;
}

export interface FunctionSource {
  id: number;
  name: string;
  file: string;
  text: string;
  /** The script offset of the text's first character, then its line and column, which count from 1. */
  start: number;
  line: number;
  column: number;
  bytecode: BytecodeLine[];
}

export interface Inlining {
  sourceId: number;
  call: Position;
}

export interface ListingLine {
  text: string;
  node?: number;
}

export interface Deopt {
  check: number;
  reason: string;
  count: number;
}

export interface OpDescription {
  meaning: string;
  properties: string;
}

export interface Compilation {
  name: string;
  compiler: 'Seafan' | 'V8';
  sources: FunctionSource[];
  inlinings: Map<number, Inlining>;
  passes: Pass[];
  ops: Map<string, OpDescription>;
  llvm: ListingLine[];
  assembly: ListingLine[];
  deopts: Deopt[];
  /** The descriptions of shapes, by the names that labels give them. */
  shapes: Map<string, string>;
  /** For each node that was sampled, its share of the code's time. */
  heat: Map<number, number>;
  /** What the reader had to leave out. */
  notices: string[];
}

/** Serves both compilers, which name their ops alike. */
export function categoryOf(op: string, inputs: Input[]): Category {
  if (
    /^(Start|End|Dead|Merge|Loop|LoopExit|Branch|Switch|If[A-Z]\w*|Return|Throw|Terminate|ExitLoop|Unreachable)$/.test(
      op,
    )
  ) {
    return 'control';
  }
  if (op.endsWith('Phi')) return 'phi';
  if (/(FrameState|StateValues|ObjectState|VirtualObject|ObjectId)$/.test(op)) return 'state';
  if (op.endsWith('Constant')) return 'constant';
  if (/^(Check(?!point)|Deoptimize|Speculative)/.test(op)) return 'check';
  if (/^(JS|Call)/.test(op)) return 'generic';
  return inputs.some((input) => input.kind === 'effect' || input.kind === 'control') ? 'memory' : 'pure';
}

export function inputsOf(node: IrNode, kind: InputKind): number[] {
  return node.inputs.filter((input) => input.kind === kind).map((input) => input.node);
}
