// What can be told of an op from its name alone, for files that do not say: V8's, and Seafan's without an op's `kind`.

import type { Category, Input } from '../model';

export const isHeadByName = (op: string): boolean => /^(Start|End|Merge|Loop|If(?!Success)[A-Z].*)$/.test(op);

export function categoryByName(op: string, inputs: Input[]): Category {
  if (isHeadByName(op)) return 'control';
  if (/^(Dead|LoopExit|Branch|Switch|Goto|IfSuccess|Return|Throw|Terminate|ExitLoop|Unreachable)$/.test(op))
    return 'control';
  if (op.endsWith('Phi')) return 'phi';
  if (/(FrameState|StateValues|ObjectState|VirtualObject|ObjectId|Checkpoint)$/.test(op)) return 'state';
  if (op.endsWith('Constant')) return 'constant';
  if (/^(Check|Speculative)|Deopt/.test(op)) return 'check';
  if (/^(JS|Call)/.test(op)) return 'generic';
  return inputs.some((input) => input.kind === 'effect' || input.kind === 'control') ? 'memory' : 'pure';
}

export const shortPhaseName = (phase: string): string => phase.replace(/^V8\.TF/, '');
export const withoutAddresses = (text: string): string => text.replace(/0x[0-9a-f]{8,} (?=[<{])/g, '');
