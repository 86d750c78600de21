// Plain explanations of the page's terms. A term is underlined where it stands, and explains itself when it is pointed at.

import { html, part, span } from './dom';
import type { Child } from './dom';

/** By a pattern of the term's forms. */
const GLOSSARY: Record<string, string> = {
  'deopt(?:imiz\\w+|s)?':
    'Optimized code rests on guesses, such as "this is an integer". When one fails, the code is thrown away and the function goes on in a slower tier.',
  'invalidat\\w+':
    'Optimized code was thrown away because something that it took to be constant, such as a prototype or a global, was changed.',
  'warm-ups?': 'Optimized code was thrown away because a path ran for the first time. That is normal, and soon over.',
  'compilations?':
    'One run of the optimizer on one function, or on one loop. A function may be compiled several times.',
  compiling: 'The optimizer is working on the function, which meanwhile runs in a slower tier.',
  interpreter: 'The first and slowest tier. It runs bytecode, and notes what kinds of values it meets.',
  'baseline(?: code| compiler)?': 'The middle tier: machine code that is made quickly, and guesses nothing.',
  'optimized(?: code)?': 'The fastest tier: machine code that is specialized for the values met so far.',
  'inlin(?:ed|ing)': "The function's body was copied into its caller's optimized code, so there is no call.",
  'builtins?(?: and runtime)?': "The engine's own functions, such as Array.prototype.sort, and its slow paths.",
  '(?:garbage )?collector': 'Finds the objects that are no longer used, and frees their memory.',
  parser: "Turns the program's text into bytecode.",
  'pass(?:es)?': 'One step of the optimizer. It rewrites the graph of a function in one way.',
  lifting: 'Turning bytecode into the graph that the passes work on.',
  'fast back end|Registers':
    'Makes machine code quickly, before LLVM does. It gives each value a register, and spills to the stack those that do not fit.',
  'LLVM(?: IR)?': 'The library that turns the finished graph into machine code. LLVM IR is the language that it reads.',
  'machine code|assembly': 'The instructions that the processor runs.',
  bytecode: "The interpreter's instructions. Beside each is what it has met so far.",
  'samples?': 'Every few milliseconds, the engine notes what is running. All times here are counts of such samples.',
  'shapes?':
    'The layout of an object: its prototype, and which properties it has, in which order. V8 says "map" or "hidden class".',
  'wrong map': 'An object had another shape than the code was made for.',
  'sites?': 'One place in the program that reads or writes a property, or makes a call.',
  monomorphic: 'The site has met objects of one shape only. That is the fastest case.',
  polymorphic: 'The site has met a few shapes, and tests for each in turn.',
  megamorphic: 'The site has met too many shapes to list, and looks the property up every time.',
  deprecated: 'The shape was replaced by one that allows more kinds of values in a field.',
  dictionary: 'An object that keeps its properties in a hash table, which is slower than a shape.',
  'checks?': 'A test of one guess in optimized code. If it fails, the code deoptimizes.',
  Smi: 'A small integer, which needs no memory of its own.',
  'frame states?': 'The values that the interpreter needs, should the code deoptimize here.',
  'on-stack replacement': 'A long-running loop is compiled by itself, and the running call jumps into that code.',
  'self time': 'The time in the function itself, without the functions that it calls.',
  'total time': 'The time in the function and in all that it calls.',
  'control edge': 'The order in which branches and operations with effects run.',
  'effect edge': 'A read must come after this write.',
  'value edge': 'One node uses the result of another.',
  'state edge': 'Leads from the frame state that a node needs in order to deoptimize.',
};

const ENTRIES = Object.entries(GLOSSARY).map(([forms, meaning]) => ({
  forms: new RegExp(`^(?:${forms})$`, 'i'),
  meaning,
}));
const ANY_TERM = new RegExp(`\\b(${Object.keys(GLOSSARY).join('|')})\\b`, 'i');

/** `name` is the glossary's word, where the text is another. */
export function term(text: string, name = text): Child {
  return explained(text, ENTRIES.find(({ forms }) => forms.test(name))?.meaning);
}

export function explained(text: string, meaning?: string): Child {
  return meaning ? html('span', { class: 'term', tabindex: 0, 'data-meaning': meaning }, text) : text;
}

/** The sentence, with each term in it marked. */
export function withTerms(sentence: string): HTMLElement {
  return span('', ...sentence.split(ANY_TERM).map((piece, index) => (index % 2 ? term(piece) : piece)));
}

export function listenForTerms(): void {
  const tip = part('tip');
  const show = ({ target }: Event): void => {
    const element = target instanceof Element ? target.closest<HTMLElement>('[data-meaning]') : null;
    tip.hidden = !element;
    if (!element) return;
    tip.textContent = element.dataset.meaning!;
    const { left, top, bottom } = element.getBoundingClientRect();
    const fitsBelow = bottom + tip.offsetHeight + 8 < innerHeight;
    tip.style.left = `${Math.max(4, Math.min(left, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${fitsBelow ? bottom + 4 : top - tip.offsetHeight - 4}px`;
  };
  for (const type of ['pointermove', 'focusin']) addEventListener(type, show);
  for (const type of ['wheel', 'popstate', 'keydown', 'click']) addEventListener(type, () => (tip.hidden = true));
}
