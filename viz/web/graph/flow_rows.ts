// Puts a control flow graph's blocks in rows, so that it reads like its source: each loop has rows of its own, and
// what follows a loop comes below it.

import { append } from '../analysis/collections';
import type { Loop } from '../analysis/flow';

export interface FlowEdge {
  from: number;
  to: number;
  /** An empty block on the way, which has no place in a row. */
  via?: number;
}

/** A loop, or the whole graph. */
export interface Region {
  header?: number;
  depth: number;
  firstRow: number;
  lastRow: number;
  parent?: Region;
}

export interface Rows {
  rows: number[][];
  rowOf: Map<number, number>;
  regionOf: Map<number, Region>;
  /** Each after those that it encloses. */
  regions: Region[];
}

/** `blocks` are in reverse post-order. */
export function arrangeInRows(blocks: number[], edges: FlowEdge[], loopOf: (block: number) => Loop | undefined): Rows {
  const members = new Map<Loop | undefined, (number | Loop)[]>();
  const join = (member: number | Loop, loop: Loop | undefined): void => {
    if (loop && !members.has(loop)) join(loop, loop.parent);
    append(members, loop, member);
  };
  for (const block of blocks) join(block, loopOf(block));
  const incoming = new Map<number, FlowEdge[]>();
  for (const edge of edges) append(incoming, edge.to, edge);

  const arranged: Rows = { rows: [], rowOf: new Map(), regionOf: new Map(), regions: [] };
  const { rows, rowOf } = arranged;
  const arrange = (loop: Loop | undefined, parent?: Region): void => {
    const region = {
      header: loop?.header,
      depth: parent ? parent.depth + 1 : 0,
      firstRow: rows.length,
      lastRow: 0,
      parent,
    };
    let floor = rows.length;
    for (const member of members.get(loop) ?? []) {
      if (typeof member === 'number') {
        const row = (incoming.get(member) ?? []).reduce(
          (row, { from }) => Math.max(row, (rowOf.get(from) ?? -1) + 1),
          floor,
        );
        (rows[row] ??= []).push(member);
        rowOf.set(member, row);
        arranged.regionOf.set(member, region);
      } else {
        arrange(member, region);
        floor = rows.length;
      }
    }
    region.lastRow = rows.length - 1;
    arranged.regions.push(region);
  };
  arrange(undefined);
  return arranged;
}
