// modes: no-opt baseline
// Warms each operator up on one class of operands, so that it gets that class's template, then feeds it every edge case.
const symbol = Symbol('s');
const object = { valueOf: () => 3 };
const classes = {
  smi: [[12, 3]],
  overflow: [[2147483647, -7], [-2147483648, 2147483647], [-1, 0], [2147483647, 2]],
  double: [[1.5, 2.25]],
  mixed: [[1.5, 2], [6, 2], [-2147483648, 0.5]],
  oddball: [[true, 1], [null, undefined]],
  string: [['a', 'b']],
  fresh: [['ab', ['a', 'b'].join('')]],
  object: [[object, []]],
  all: [[object, 'a'], [1, null]],
};
const edges = [
  0, -0, 1, -1, 2, -2, 31, 32, 33, 65536, 2147483647, -2147483648, 2147483648, 4294967295, 0.5, -1.5, 2 ** 63, 1e100,
  -1.1e270, 5e-324, NaN, Infinity, true, false, null, undefined, '', 'a', '2', 'ab', ['a', 'b'].join(''), object, symbol, 2n,
];

function text(value) {
  return Object.is(value, -0) ? '-0' : typeof value + String(value);
}

// Each edge case comes a few times, and so also meets the code that was made after it first missed.
function digest(body, rights) {
  let hash = 0;
  for (const pairs of Object.values(classes)) {
    for (const left of edges) {
      const f = new Function('a', 'b', body);
      for (let i = 0; i < 3; i++) for (const [a, b] of pairs) f(a, b);
      for (const right of rights) {
        let result;
        try {
          result = text(f(left, right)) + text(f(right, left));
        } catch (error) {
          result = error.name;
        }
        for (let i = 0; i < result.length; i++) hash = (hash * 31 + result.charCodeAt(i)) | 0;
      }
    }
  }
  return hash;
}

const few = edges.slice(0, 3);
for (const op of '+ - * / % | ^ & << >> >>>'.split(' ')) {
  const constants = [0, 1, -1, 7, 32, 100000].map((constant) => digest(`return a ${op} ${constant}`, few));
  console.log(op, digest(`return a ${op} b`, edges), digest(`return (a ${op} b) ${op} a`, few), ...constants);
}
for (const op of '== === != < > <= >='.split(' ')) {
  const forms = [`return a ${op} b`, `if (a ${op} b) return 1; return 2`];
  const others = [`return a ${op} b && 5`, `return a ${op} 1 || b`, `return a ${op} 'a'`, `return a ${op} null ? 1 : 2`];
  console.log(op, ...forms.map((body) => digest(body, edges)), ...others.map((body) => digest(body, few)));
}
for (const body of [
  'return [++a, --b].join()',
  'return a++',
  'return -a',
  'return ~a',
  'return +a',
  'return !a',
  'return a ? 1 : 2',
  'return a ?? b',
  'return !a ? b : a',
  'return Math.imul(a, b)',
  'return Math.floor(a)',
  'return "xyĀ".charCodeAt(a) + "xyĀ".charAt(b)',
  ...['undefined', 'string', 'function', 'number', 'object'].map((type) => `return typeof a === "${type}"`),
  'switch (a) { case -1: return 1; case 0: return 2; case 1: case 2: return 3; case 4: case 5: case 6: return 4; }',
]) {
  console.log(body, digest(body, few));
}
