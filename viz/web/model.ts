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
  /** The subject; or, if the same pass made that, the older node that it goes back to. */
  origin: number;
}

export type Category = 'control' | 'phi' | 'state' | 'constant' | 'check' | 'generic' | 'memory' | 'pure';

export interface IrNode extends Position {
  id: number;
  op: string;
  label: string;
  type: string;
  inputs: Input[];
  category: Category;
  /** It only says how its block is reached. */
  isHead: boolean;
  madeBy?: Rewrite;
  /** What the file calls it in this pass, where that is not its id. */
  alias?: string;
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

/** A stretch of a file, as the source pane shows it. */
export interface Excerpt {
  file: string;
  text: string;
  /** That of the text's first character, from 1. V8's files do not have it. */
  line?: number;
  /** Where in the text an offset of the script that ran is, if it is there. */
  indexOf: (scriptOffset: number) => number | undefined;
}

export interface FunctionSource {
  id: number;
  name: string;
  file: string;
  /** As it ran. */
  text: string;
  /** The script offset of the text's first character. */
  start: number;
  /** That same text; or what it was made from, if it has a source map. */
  excerpts: Excerpt[];
  bytecode: BytecodeLine[];
}

export interface Inlining {
  sourceId: number;
  call: Position;
}

export interface ListingLine {
  text: string;
  /** Of an instruction in its machine code. */
  offset?: number;
  /** Those that it may come from, the likeliest first. */
  nodes: number[];
}

export interface Deopt {
  check: number;
  reason: string;
  count: number;
}

export interface OpDescription {
  meaning: string;
  properties: string;
  kind?: Category;
  placement?: string;
}

export interface RuleText {
  name: string;
  file: string;
  line: number;
  text: string;
}

export interface Compilation {
  name: string;
  compiler: 'Seafan' | 'V8';
  sources: FunctionSource[];
  inlinings: Map<number, Inlining>;
  passes: Pass[];
  ops: Map<string, OpDescription>;
  llvm: ListingLine[];
  registers: ListingLine[];
  assembly: ListingLine[];
  deopts: Deopt[];
  /** The descriptions of shapes, by the names that labels give them. */
  shapes: Map<string, string>;
  /** Those of --load-rules. */
  rules: RuleText[];
  /** For each node of the last pass, how many samples found its code running. Node 0 stands for code of no node. */
  samples: Map<number, number>;
  /** What the reader had to leave out. */
  notices: string[];
}

export const NOWHERE: Position = { inliningId: -1, bytecodeOffset: -1, scriptOffset: -1 };

export function inputsOf(node: IrNode, kind: InputKind): number[] {
  return node.inputs.filter((input) => input.kind === kind).map((input) => input.node);
}

export function isFixed(node: IrNode): boolean {
  return node.category === 'control' || (node.category !== 'phi' && node.inputs.some(({ kind }) => kind === 'control'));
}

/** A constant or a parameter is shared by all its users, so it has no place of its own in the program. */
export function isShared(node: IrNode): boolean {
  return node.category === 'constant' || (node.inputs.length === 0 && !node.isHead);
}
