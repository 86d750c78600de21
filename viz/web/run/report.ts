// The report of a whole run, as viz/report_json.cpp writes it. docs/explain.md describes the fields.

export interface Place {
  file: string;
  line: number;
  column: number;
  /** An index into the report's scripts. */
  script: number;
  offset: number;
}

export interface TimelineEvent {
  kind: 'compiling' | 'installed' | 'dropped' | 'deoptimized' | 'invalidated';
  milliseconds: number;
  compilation: number;
  text: string;
  node: number;
}

export interface FunctionHistory {
  name: string;
  place: Place | null;
  firstCall: number;
  samples: { interpreted: number; optimized: number };
  events: TimelineEvent[];
}

export interface CompilationSummary {
  id: number;
  name: string;
  osr: boolean;
  passes: { name: string; milliseconds: number }[];
  backendMilliseconds: number;
  codeBytes: number;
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
  functions: FunctionHistory[];
  compilations: CompilationSummary[];
  findings: Finding[];
  shapes: Shape[];
  scripts: string[];
}

export function describePlace(place: Place | null): string {
  return place ? `${place.file.split('/').pop() ?? ''}:${place.line}:${place.column}` : '';
}
