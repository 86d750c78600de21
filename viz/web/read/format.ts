// The parts of a --trace-turbo file that the page reads. docs/trace-format.md describes them.

import type { Block, Deopt, OpDescription, Position, Remark } from '../model';

export interface FilePosition {
  scriptOffset: number;
  inliningId: number;
}

export interface FileSource {
  functionName?: string;
  sourceName?: string;
  sourceText?: string;
  startPosition?: number;
  seafan?: { line: number; column: number };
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
  rewrites: { rule: string; subject: number }[];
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

export type FilePhase = { name: string } & (
  | { type: 'graph'; data: V8Graph; seafan?: SeafanChanges }
  | { type: 'schedule' | 'disassembly'; data: string }
  | {
      type: 'instructions';
      nodeIdToInstructionRange?: Record<string, [number, number]>;
      instructionOffsetToPCOffset?: Record<string, { gap: number }>;
      codeOffsetsInfo?: { outOfLineCode: number };
    }
  | { type: 'sequence' | 'turboshaft_graph' | 'turboshaft_custom_data' }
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
    llvm: string;
    deopts: Deopt[];
  };
}
