// The report of a whole run, as viz/report_json.cpp writes it. docs/explain.md describes the fields.

export interface Place {
  file: string;
  line: number;
  column: number;
  /** An index into the report's scripts. */
  script: number;
  offset: number;
}

/** By activity. */
export type Samples = Record<string, number>;

export interface TimelineEvent {
  kind: 'baseline' | 'compiling' | 'installed' | 'dropped' | 'deoptimized' | 'invalidated' | 'retired';
  milliseconds: number;
  compilation: number | null;
  text: string;
  node: number;
}

export interface FunctionHistory {
  name: string;
  place: Place | null;
  firstCall: number;
  samples: Samples;
  inlinedSamples: number;
  inlinedInto: number | null;
  events: TimelineEvent[];
}

export interface CompilationSummary {
  id: number;
  name: string;
  osr: boolean;
  passes: { name: string; milliseconds: number }[];
  backendMilliseconds: number;
  codeBytes: number;
  samples: number;
  nodeSamples: Record<string, number>;
}

export interface Finding {
  kind: string;
  function: string;
  place: Place | null;
  title: string;
  count: number;
  cold: boolean;
  details: { label: string; text: string; place: Place | null }[];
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

export interface RunReport {
  program: string;
  milliseconds: number;
  sampleCount: number;
  samples: Samples;
  functions: FunctionHistory[];
  compilations: CompilationSummary[];
  findings: Finding[];
  shapes: Shape[];
  scripts: string[];
}

export function describePlace(place: Place | null): string {
  return place ? `${place.file.split('/').pop() ?? ''}:${place.line}:${place.column}` : '';
}
