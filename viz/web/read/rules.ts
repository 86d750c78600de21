// The texts of the built-in rules and the meanings of the passes, which the build puts into the page.

import type { Compilation, RuleText } from '../model';
import { part } from '../ui/dom';

const builtIn = JSON.parse(part('rules').textContent) as { passes: Record<string, string>; rules: RuleText[] };

const MEANINGS = new Map(
  Object.entries({
    lift: 'turns bytecode into a graph',
    result: 'the graph that becomes machine code',
    ...builtIn.passes,
  }),
);

export function textsOfRule(compilations: Compilation[], name: string): RuleText[] {
  const loaded = compilations.map(({ rules }) => rules).find((rules) => rules.some((rule) => rule.name === name));
  return [...(loaded ?? []), ...builtIn.rules].filter((rule) => rule.name === name);
}

export function meaningOfPass(name: string): string | undefined {
  return MEANINGS.get(name);
}
