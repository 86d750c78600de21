// The parts of a --trace-turbo file that the page reads. docs/trace-format.md describes them.

import type { Block, Deopt, OpDescription, Position, Remark, RuleText } from '../model';

export interface FilePosition {
  scriptOffset: number;
  inliningId: number;
}

export interface FileSource {
  functionName?: string;
  sourceName?: string;
  sourceText?: string;
  startPosition?: number;
  seafan?: { line: number };
}

export interface SeafanNode extends Position {
  id: number;
  op: string;
  label: string;
  type: string;
  inputs: number[];
  inputKinds: string;
  madeBy: number;
}

export interface SeafanChanges {
  milliseconds: number;
  nodes: SeafanNode[];
  removed: { id: number; removedBy: number }[];
  blocks: Block[];
  rewrites: { rule: string; subject: number; origin?: number }[];
  remarks: Remark[];
}

export interface V8Node {
  id: number;
  opcode: string;
  label?: string;
  type?: string;
  live?: boolean;
  properties?: string;
  opinfo?: string;
  sourcePosition?: FilePosition;
  origin?: { bytecodePosition?: number; nodeId?: number; reducer: string; phase: string };
}

export interface V8Graph {
  nodes: V8Node[];
  edges: { source: number; target: number; index: number; type?: string }[];
}

export interface TurboshaftNode extends Pick<V8Node, 'id' | 'sourcePosition' | 'origin'> {
  title: string;
  block_id: number;
  op_effects?: string;
  properties?: string;
}

export interface TurboshaftGraph {
  nodes: TurboshaftNode[];
  edges: { source: number; target: number }[];
  blocks: { id: number; type: string; predecessors: number[] }[];
}

export type FilePhase = { name: string } & (
  | { type: 'graph'; data: V8Graph; seafan?: SeafanChanges }
  | { type: 'schedule'; data: string }
  | { type: 'disassembly'; data: string; blockIdToOffset?: Record<string, number> }
  | { type: 'turboshaft_graph'; data: TurboshaftGraph }
  | { type: 'turboshaft_custom_data'; data_target: string; data: { key: number; value: string }[] }
  | {
      type: 'instructions';
      nodeIdToInstructionRange?: Record<string, [number, number]>;
      instructionOffsetToPCOffset?: Record<string, { gap: number }>;
      codeOffsetsInfo?: { outOfLineCode: number };
    }
  | { type: 'sequence' }
);

export interface FileBytecode {
  offset: number;
  disassembly: string;
  seafan?: { scriptOffset: number; feedback: string };
}

export interface TraceFile {
  seafanVersion?: number;
  function?: FileSource;
  phases?: FilePhase[];
  sources?: Record<string, FileSource>;
  inlinings?: Record<string, { sourceId: number; inliningPosition: FilePosition; seafan?: { bytecodeOffset: number } }>;
  bytecodeSources?: Record<string, { bytecodeSource: { data: FileBytecode[] } }>;
  seafan?: {
    ops: Record<string, OpDescription>;
    shapes?: { name: string; description: string }[];
    rules?: RuleText[];
    llvm: string;
    registers?: string;
    deopts: Deopt[];
  };
}
