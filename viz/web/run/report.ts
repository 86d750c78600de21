// The report of a whole run, as viz/report_json.cpp writes it. docs/explain.md describes the fields.

export interface Place {
  file: string;
  line: number;
  column: number;
  /** An index into the report's scripts. */
  script: number;
  offset: number;
  /** The place in the file that ran, if a source map led from there to here. */
  generated?: Place;
}

/** By activity. */
export type Samples = Record<string, number>;

export interface TimelineEvent {
  kind: 'baseline' | 'compiling' | 'installed' | 'dropped' | 'deoptimized' | 'invalidated' | 'retired';
  milliseconds: number;
  compilation: number | null;
  text: string;
  node: number;
  warmUp?: boolean;
}

export interface FunctionHistory {
  id: number;
  name: string;
  place: Place | null;
  firstCall: number;
  samples: Samples;
  totalSamples: number;
  refusal: string;
  inlinedIn: { compilation: number; from: number; to: number | null }[];
  events: TimelineEvent[];
}

export interface CompilationSummary {
  id: number;
  name: string;
  osr: boolean;
  passes: { name: string; milliseconds: number }[];
  backend?: string;
  backendMilliseconds: number;
  codeBytes: number;
  samples: number;
  nodeSamples: Record<string, number>;
}

export interface Finding {
  kind: string;
  heading: string;
  functionId: number | null;
  place: Place | null;
  samples: number;
  shapes: number[];
  title: string;
  count: number;
  cold: boolean;
  details: { label: string; text: string; place: Place | null; shape: number | null }[];
  advice: string;
  seafanOnly: string;
  compilation: number | null;
  node: number;
}

export interface Shape {
  id: number;
  /** 0 for the root of a tree. */
  parent: number;
  step: string;
  description: string;
  deprecated: boolean;
  origin: Place | null;
  sites: Place[];
}

export interface CallNode {
  /** Its index plus 1. A parent comes before its children. */
  id: number;
  callFrame: { functionName: string };
  hitCount: number;
  inlinedHits: number;
  children?: number[];
  functionId: number | null;
  positionTicks?: { line: number; ticks: number }[];
}

export interface RunReport {
  program: string;
  milliseconds: number;
  /** What every share is a share of. */
  runSamples: number;
  totals: { compilations: number; deoptimizations: number; invalidations: number; warmUps: number };
  notes: string[];
  samples: Samples;
  functions: FunctionHistory[];
  compilations: CompilationSummary[];
  findings: Finding[];
  shapes: Shape[];
  scripts: string[];
  scriptNames: string[];
  /** Triples of an offset in that script, and the script and offset that it was made from. */
  sourceMaps: { script: number; segments: number[] }[];
  profile: { nodes: CallNode[] };
}

export function describePlace(place: Place | null): string {
  return place ? `${place.file.split('/').pop() ?? ''}:${place.line}:${place.column}` : '';
}

export const nameOf = ({ name }: { name: string }): string => name || '(anonymous)';
