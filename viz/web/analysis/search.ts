// Finds nodes, in whichever pass they are.

import type { Compilation } from '../model';
import { memoize } from './collections';
import { allNodesOf, fateOf } from './history';
import { inlinedNames } from './places';

/** For each node, all that it was called in any pass, its inlined functions, and the rules that made and removed it. */
const wordsIn = memoize((compilation: Compilation) => {
  const words = new Map<number, string>();
  for (const [id, node] of allNodesOf(compilation)) {
    const names = node.category === 'constant' ? [] : inlinedNames(compilation, node);
    words.set(id, [...names, node.madeBy?.rule, fateOf(compilation, id)?.rewrite?.rule].join('\n'));
  }
  const versions = new Set(
    [...new Set(compilation.passes.map(({ nodes }) => nodes))].flatMap((nodes) => [...nodes.values()]),
  );
  for (const { id, label, type } of versions) {
    if (!words.get(id)!.includes(`\n${label} ${type}`)) words.set(id, `${words.get(id)!}\n${label} ${type}`);
  }
  return [...words].map(([id, text]) => ({ id, text: text.toLowerCase() })).sort((a, b) => a.id - b.id);
});

/** A number finds the node with that id; other text, those that have each of its words. The pass's own come first. */
export function search(compilation: Compilation, pass: number, query: string): number[] {
  const wanted = query.toLowerCase().match(/\S+/g);
  if (!wanted) return [];
  const number = /^[#%]?(\d+)$/.exec(query.trim())?.[1];
  const rank = (id: number): number => {
    const { label, category } = allNodesOf(compilation).get(id)!;
    const isNamed = wanted.some((word) => label.toLowerCase().includes(word));
    return 4 * Number(category === 'state') + 2 * Number(!isNamed) + Number(!compilation.passes[pass]!.nodes.has(id));
  };
  return wordsIn(compilation)
    .filter(({ id, text }) => (number ? id === Number(number) : wanted.every((word) => text.includes(word))))
    .map(({ id }) => ({ id, rank: rank(id) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ id }) => id);
}
