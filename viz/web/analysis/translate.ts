// Carries a selection from one compilation to another, by the places in the program's text that they share.

import type { Compilation, FunctionSource } from '../model';
import { findIn } from '../read/excerpts';
import type { Selection } from '../state';
import { linesBefore } from '../ui/tokens';
import { Counterparts } from './counterparts';
import { allNodesOf } from './history';
import { callChain, sourceIdOf } from './places';

/** What to add to an offset of one to get the other's, if they are the same function. V8's text lacks the name. */
function shiftBetween(from: FunctionSource, to: FunctionSource): number | undefined {
  const [ends, otherEnds] = [from.start + from.text.length, to.start + to.text.length];
  const isCopy = from.text !== '' && (from.text.endsWith(to.text) || to.text.endsWith(from.text)) && to.text !== '';
  const isSame = isCopy && (from.name === to.name || (findIn(from, to) ?? findIn(to, from)) !== undefined);
  return isSame ? otherEnds - ends : undefined;
}

function offsetsWithNodes(compilation: Compilation, sourceId: number): number[] {
  const positions = [...allNodesOf(compilation).values()].flatMap((node) =>
    /constant|state/.test(node.category) ? [] : callChain(compilation, node),
  );
  return [...new Set(positions.filter((at) => sourceIdOf(compilation, at) === sourceId).map((at) => at.scriptOffset))];
}

/** Two compilers do not put every operation at the same token, so the nearest in the line will do. */
function nearestOffset(source: FunctionSource, offsets: number[], wanted: number): number {
  const lineOf = (offset: number): number => linesBefore(source.text, offset - source.start);
  const nearestFirst = offsets.toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  return nearestFirst.find((offset) => offset >= source.start && lineOf(offset) === lineOf(wanted)) ?? wanted;
}

export function translate(selection: Selection, from: Compilation, to: Compilation): Selection {
  const marks = [...new Counterparts(from, selection).source];
  const placesOf = (emphasis: string): { sourceId: number; offset: number }[] =>
    to.sources.flatMap((target) => {
      const wanted = marks.flatMap(([key, its]) => {
        const [sourceId, offset] = key.split(':').map(Number) as [number, number];
        const source = from.sources.find(({ id }) => id === sourceId);
        const shift = its === emphasis && source && offset >= 0 ? shiftBetween(source, target) : undefined;
        return shift === undefined ? [] : offset + shift;
      });
      const offsets = wanted.length ? offsetsWithNodes(to, target.id) : [];
      return wanted.map((offset) => ({ sourceId: target.id, offset: nearestOffset(target, offsets, offset) }));
    });
  // What one has inlined, the other may still call.
  const places = placesOf('selected');
  const byPlace: Selection = { kind: 'source', places: places.length ? places : placesOf('related') };
  // Where both have the very same op there, that is a better answer than all that is there.
  const ops = new Set(selection.kind === 'nodes' ? selection.ids.map((id) => allNodesOf(from).get(id)?.op) : []);
  const ids = [...new Counterparts(to, byPlace).nodes].filter((id) => ops.has(allNodesOf(to).get(id)!.op));
  return ids.length ? { kind: 'nodes', ids } : byPlace;
}
