// Parses a trace as far as it goes. V8 leaves one cut short when it exits while compiling, and does not escape every string.

import { messageOf } from '../ui/status';

interface Cut {
  end: number;
  closing: string;
}

/** The ends of the file's top-level members and of its phases, with what would close the file there. */
function findCuts(text: string): Cut[] {
  const cuts: Cut[] = [];
  const open: string[] = [];
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (isInString) {
      if (character === '\\') index++;
      else if (character === '"') isInString = false;
    } else if (character === '"') {
      isInString = true;
    } else if (character === '{' || character === '[') {
      open.push(character);
    } else if (character === '}' || character === ']') {
      open.pop();
      if (open.length === 1) cuts.push({ end: index + 1, closing: '}' });
      if (open.length === 2 && open[1] === '[') cuts.push({ end: index + 1, closing: ']}' });
    }
  }
  return cuts;
}

export interface Salvaged {
  value: unknown;
  /** Why only a part was read. */
  fault?: string;
}

export function parseAsFarAsItGoes(text: string): Salvaged {
  let fault: string;
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    fault = messageOf(error);
  }
  // Every cut before the fault parses, and none after it.
  const cuts = findCuts(text);
  let value: unknown;
  for (let low = 0, high = cuts.length; low < high; ) {
    const middle = (low + high) >> 1;
    try {
      value = JSON.parse(text.slice(0, cuts[middle]!.end) + cuts[middle]!.closing);
      low = middle + 1;
    } catch {
      high = middle;
    }
  }
  return { value, fault };
}
