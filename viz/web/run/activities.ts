// Shows how samples divide among the tiers, the runtime and the compilers.

import { sum } from '../analysis/collections';
import { html, percent, span } from '../ui/dom';
import { term } from '../ui/terms';
import type { Samples } from './report';

/** The words and the colour of each. */
const ACTIVITIES: Record<string, [string, string]> = {
  interpreter: ['interpreter', 'interpreter'],
  baseline: ['baseline code', 'baseline'],
  optimized: ['optimized code', 'optimized'],
  runtime: ['builtins and runtime', 'runtime'],
  collector: ['collector', 'collector'],
  parser: ['parser', 'parser'],
  baselineCompiler: ['baseline compiler', 'loop'],
  passes: ['passes', 'compiling'],
  llvm: ['LLVM', 'llvm'],
};

export const totalOf = (samples: Samples): number => sum(partsOf(samples).map(({ count }) => count));

function partsOf(samples: Samples): { words: string; style: string; count: number }[] {
  return Object.entries(ACTIVITIES)
    .map(([name, [words, colour]]) => ({ words, style: `background:var(--${colour})`, count: samples[name] ?? 0 }))
    .filter(({ count }) => count > 0);
}

/** `full` samples fill its width. */
export function activityBar(samples: Samples, full: number): HTMLElement {
  const parts = partsOf(samples).map(({ words, style, count }) =>
    html('i', {
      style: `${style};width:${(100 * count) / full}%`,
      title: `${words}: ${percent(count, totalOf(samples))}`,
    }),
  );
  return html('div', { class: 'activities' }, parts);
}

export function activityKeys(samples: Samples, total: number): HTMLElement {
  const keys = partsOf(samples).map(({ words, style, count }) =>
    span('', html('i', { style }), term(words), ' ', html('b', {}, percent(count, total))),
  );
  return html('div', { class: 'keys' }, keys);
}
