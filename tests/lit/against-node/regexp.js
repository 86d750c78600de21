// RUN: seafan %s 1 12000 > %t.seafan
// RUN: node %s 1 12000 | diff - %t.seafan
// Patterns over a tiny alphabet, so that most subjects come close to matching.
const { count, below, pick, several } = require('./Inputs/random.js');

const ALPHABETS = [
  { atoms: ['a', 'b'], units: ['a', 'b'] },
  { atoms: ['a', 'a', 'b', 'c', '[ab]', '[^a]', '.'], units: ['a', 'a', 'b', 'c'] },
  { atoms: ['a', 'B', '-', '\\s', '\\w', '\\W', '\\d', '[^]', '[]', '\\n'], units: [...'aAb- 0\n'] },
  { atoms: ['a', 'é', 'Ā', 'k', '[^é]', '[a-ā]', '.', '\\S', '\\w'], units: [...'aéÉāĀkK\u2028'] },
  { atoms: ['a', '😀', '\\ud83d', '\\ude00', '[a😀]', '[^a]', '.'], units: ['a', '😀', '😀', '\ud83d', '\ude00'] },
];
const QUANTIFIERS = ['*', '*', '+', '+', '?', '?', '{0}', '{1}', '{2}', '{0,2}', '{1,2}', '{2,3}', '{2,}'];
const LOOKAROUNDS = ['(?=', '(?=', '(?!', '(?<=', '(?<!'];

class PatternMaker {
  groups = 0;
  // Estimates the degree of the polynomial that matching may take.
  cost = 0;

  constructor(atoms) {
    this.atoms = atoms;
  }

  disjunction(depth) {
    const sequence = several(depth > 1 ? 4 : 3, () => this.term(depth));
    return below(depth > 1 ? 6 : 3) === 0 ? `${sequence}|${this.disjunction(depth)}` : sequence;
  }

  term(depth) {
    if (below(16) === 0) return pick(['^', '$', '\\b', '\\B']);
    if (depth > 0 && below(8) === 0) return `${pick(LOOKAROUNDS)}${this.disjunction(depth - 1)})`;
    const isGroup = depth > 0 && below(3) === 0;
    const atom = isGroup ? this.group(depth) : this.leaf();
    if (below(5) < 3) return atom;
    this.cost += isGroup ? 4 : 1;
    return atom + pick(QUANTIFIERS) + (below(5) === 0 ? '?' : '');
  }

  group(depth) {
    const captures = below(2) === 0;
    if (captures) this.groups++;
    return `${captures ? '(' : '(?:'}${this.disjunction(depth - 1)})`;
  }

  // Few terms, mostly literal: the patterns from which an engine can deduce where a match must start and what it needs.
  plain() {
    const literal = () => pick(this.atoms.slice(0, 2));
    const run = () => (this.cost++, literal() + pick(QUANTIFIERS));
    const word = () => several(2, () => pick([literal, literal, literal, literal, run])());
    const choice = () => `${pick(['(', '(?:'])}${word()}|${word()})`;
    const lookaround = () => `${pick(LOOKAROUNDS)}${pick([literal, word, choice])()})`;
    const counted = () => pick([choice, () => `(?:${pick([lookaround, word])()}|^)`])() + pick(['{0}', '{0}', '?', '{2}']);
    const piece = () => pick([literal, literal, run, run, run, choice, choice, lookaround, counted])();
    return piece() + piece() + several(2, piece);
  }

  leaf() {
    return this.groups > 0 && below(12) === 0 ? `\\${1 + below(this.groups)}` : pick(this.atoms);
  }
}

// V8 lets an empty match fall inside a surrogate pair, where the specification does not look.
const splitsPair = (text, index) => index > 0 && text.codePointAt(index - 1) > 0xffff;
const mayMatchInsidePair = (pattern) => pattern.unicode && /\\B|\(\?<?!|\\\d/.test(pattern.source);

for (let round = 0; round < count; round++) {
  const { atoms, units } = pick(ALPHABETS);
  const maker = new PatternMaker(atoms);
  const source = below(2) === 0 ? maker.plain() : maker.disjunction(2);
  if (maker.cost > 14) continue;
  const pattern = new RegExp(source, `d${pick(['', '', '', 'g', 'y'])}${pick(['', '', '', 'i', 'm', 's', 'u', 'iu'])}`);
  const usable = mayMatchInsidePair(pattern) ? units.filter((unit) => unit < '\ud800') : units;
  const results = [];
  for (let tries = 0; tries < 8; tries++) {
    // Long subjects reach the engines' vector searches, and a wide character reaches the UTF-16 engines.
    const padding = maker.cost <= 3 && below(4) === 0 ? pick(usable).repeat(below(70)) : '';
    const subject = padding + several(maker.cost > 8 ? 4 : 8, () => pick(usable)) + (below(8) === 0 ? '→' : '');
    const start = below(3);
    pattern.lastIndex = splitsPair(subject, start) ? 0 : start;
    results.push(subject, pattern.lastIndex, pattern.exec(subject)?.indices);
  }
  console.log(JSON.stringify([String(pattern), ...results]));
}
