// Each form that a folding or typing rule looks for gives what the interpreter gives, on edge and random values.
// --verify-types stops the run at any value outside the type that was inferred for it.
//
// RUN: seafan --allow-natives-syntax --backend=graph --verify-types --stats %s 8 2>%t | FileCheck %s
// RUN: %python %S/Inputs/all_fired.py %root %t
// RUN: seafan --allow-natives-syntax --verify-types %s 1 | FileCheck %s
// CHECK: {{[1-9][0-9]+}} functions agree on {{[1-9][0-9]+}} optimized calls

let state = Number(process.argv[3] ?? 1);
const random = () => ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32;
const pick = (list) => list[Math.floor(random() * list.length)];
const several = (count, make) => Array.from({ length: count }, make);
const randomDouble = () => new Float64Array(new Uint32Array(several(2, () => random() * 2 ** 32)).buffer)[0];

const INTEGERS = [0, 1, -1, 2, 31, 32, -33, 255, 256, 65535, 46341, 2 ** 30, 2 ** 31 - 1, 1 - 2 ** 31, -(2 ** 31)];
const DOUBLES = [-0, NaN, 0.5, -0.5, 2.5, -1.5, 0.49999999999999994, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -(2 ** 31) - 1,
  2 ** 52 - 0.5, 2 ** 53, 5e-324, -5e-324, 1e308, Infinity, -Infinity];
const OTHERS = ['', 'a', '1', 'number', 'ab'.repeat(20), 'a'.repeat(40).slice(39), {}, [], Math.abs, Symbol.iterator, 1n];

// Each stage's values meet the code that was made for the stages before it.
const STAGES = [
  () => 1 + Math.floor(random() * 9),
  () => (random() < 0.7 ? pick(INTEGERS) : (random() * 2 ** 32) >> (random() * 32)),
  () => pick([pick(DOUBLES), pick(DOUBLES), pick(INTEGERS), randomDouble(), (random() - 0.5) * 1000]),
  () => pick([true, false, null, undefined, pick(INTEGERS), pick(DOUBLES)]),
  () => pick(OTHERS),
];

// What the compiler may know of an operand X. K is a constant.
const INT32 = ['(X | 0)', '(X & 255)', '(X >> 24)', '(X >>> 1)', '((X & 15) - 8)', '(X & K)', 'K'];
const NUMBERS = [...INT32, 'X', 'X', '(X >>> 0)', '(+X)', '(X * 1)', '((X & 255) * 0.5)', '(-(X | 0))'];
const VALUES = [...NUMBERS, 'X', 'X', '(!X)', '(typeof X)', '`${X}`', '({})', 'null', 'undefined', 'true', "'a'"];

const each = (words, form) => words.split(' ').map((word) => form.replace('?', word));
const FORMS = [
  [NUMBERS, each('+ - * / % | & ^ << >> >>> < <= > >= == ===', 'A ? B')],
  [NUMBERS, each('+ - * / %', '(A ? B) | 0')],
  [NUMBERS, each('+ - * / %', '(A ? B) * C >>> 0')],
  [NUMBERS, each('/ % < <= ===', '(a >>> 0) ? (B >>> 0) | 0')],
  [NUMBERS, each('+ - * / | ^ << >> >>> &', 'A ? I')],
  [NUMBERS, each('abs floor ceil round trunc sqrt fround clz32', 'Math.?(A) + B')],
  [NUMBERS, each('floor ceil round trunc', 'Math.?(A / B) | 0')],
  [NUMBERS, each('min max imul pow', 'Math.?(A, B)')],
  [NUMBERS, ['-A', '~A', '(A) ** 2', '(a >>> 0) % 10', '[1, 2, 3][A]', '[1, 2, 3][a & 1]', "'abc'[A]", "'abc'[1]"]],
  [INT32, each('+ - * %', '(A ? B) + C')],
  [INT32, each('< <= === !==', 'A ? A')],
  [INT32, each('& | ^ -', '((x) => x ? x)(A)')],
  [INT32, ['A & K & J', 'A | K | J', 'A ^ K ^ J']],
  [INT32, ['a << S << T', 'a >> S >> T', 'a >>> S >>> T']],
  [INT32, ['(a >>> S) & K', '(a >>> 24) & 255', '~~A', 'Math.imul(A, I)', 'a & 0', '(a | -1) + B']],
  [INT32, ['((x, y) => ((((x + y) | 0) - y) | 0) ^ y ^ y)(A, B)', '((x, y) => (((x - y) | 0) + y) | 0)(A, B)']],
  [INT32, each('< <= > >= === !==', '((x, y) => { if (x ? y) return [x + 1, x - y, x < K]; return [x * y, y - 1]; })(A, B)')],
  [INT32, ['a > 0 && b > 0 && a * b', 'a >= 0 && b > 0 && a % b', 'Math.min(A, B) + 1', 'Math.abs(A) - 1']],
  [VALUES, each('=== !== == && || ?? + <', 'A ? B')],
  [VALUES, ['!A', '!!A', 'typeof A', 'A ? B : C', 'A ? B : B', 'A == null', '(a < b) + 1', '(a < b) === true']],
  [VALUES, ["((x, name) => typeof x === name)(A, 'number')", "String.fromCharCode(a) === 'a'", '({}) === ({})']],
  [VALUES, ['(function () { return typeof this; }).call(A)', '(() => A)()', '[A, B].length', '((x) => x === x)(A)']],
  [VALUES, ['same(A, B)', 'same(`${a}`, `${b}`)', 'same(a | 0, b | 0)', 'same(a * 0.5, b * 0.5)', "!('x' + (a | 0))"]],
  [VALUES, ['same(a < b, true)', '[a, b][0]', '((o) => (o.x = A, o.y = o.x, o.y))({ x: 1 })', 'point.x + A']],
  [VALUES, ['((list) => (list[0] = A, list[0]))(holey)', '((o) => (same(o, a), o.x))(a ? point : twin)']],
  [VALUES, ['(function () { return arguments[1]; })(A, B)', 'new Same(A).value', '(a ? point : twin).x']],
  [VALUES, ['(a & 255) / (b & 15) | 0', 'same(+a | 0, 1)', 'same(a / 3, 0.5)', 'same(a > b ? 1 : 2, b | 0)', 'sloppy()']],
  [VALUES, ['(doubles[0] = a * 0.5, doubles[0])', 'Math.min(a | 0, a | 0)', 'Math.max(...[a | 0])', 'holey.length === b']],
  [VALUES, ['((o) => (o[0] = a, o[0]))(new Array())', '((list) => list.push(A) + list.push(B))([])', '[holey.length]']],
  [VALUES, ['((list) => list.push(A))(new Array())', 'twice(() => A)', 'twice(() => 1)', 'same(holey.length, 3)']],
  [VALUES, ['weak.get(a ? point : A)', '(weak.set(twin, A), weak.get(twin))']],
];

// Its feedback says nothing, so only what is known of its operands can simplify it.
const same = (x, y) => x === y;
OTHERS.concat(DOUBLES, INTEGERS).forEach((value) => same(value, value));
const twice = (callback) => [callback(), callback()];
function sloppy() {
  return this === globalThis;
}
function Same(value) {
  this.value = value;
  return value ? this : 1;
}
const [point, twin] = [{ x: 1, y: 2 }, { x: 3, y: 4 }];
const weak = new WeakMap([[point, 1]]);
const holey = [0.5, , 1];
const doubles = [0.5, , 1];

function instantiate(form, operands) {
  const constant = () => `(${pick(random() < 0.8 ? INTEGERS : DOUBLES)})`;
  const operand = (name) => pick(operands).replace('X', name).replace('K', constant);
  const parts = { A: operand('a'), B: operand('b'), C: operand('a'), K: constant(), I: pick(['0', '1', '-1']) };
  const count = () => Math.floor(random() * 24);
  Object.assign(parts, { J: constant(), S: count(), T: count() });
  return form.replace(/\b[ABCIJKST]\b/g, (letter) => parts[letter]);
}

function outcome(subject, a, b) {
  try {
    return subject(a, b);
  } catch (error) {
    return error.message;
  }
}

const show = (value) => require('util').inspect(value);
const agree = (a, b) => Object.is(a, b) || (typeof a === 'object' && show(a) === show(b));

let functionCount = 0;
let optimizedCalls = 0;

function check(expression) {
  const [subject, oracle] = several(2, () => new Function('a', 'b', `return ${expression};`));
  %NeverOptimizeFunction(oracle);
  functionCount++;
  for (const stage of STAGES.slice(0, 2 + Math.floor(random() * 4))) {
    for (let call = 0; call < 24; call++) {
      const a = stage();
      const b = random() < 0.1 ? a : stage();
      if (call % 8 === 4) %OptimizeFunctionOnNextCall(subject);
      optimizedCalls += %ActiveTierIsTurbofan(subject);
      const [actual, expected] = [outcome(subject, a, b), outcome(oracle, a, b)];
      if (agree(actual, expected)) continue;
      throw new Error(`${expression} gives ${show(actual)} for ${show(a)} and ${show(b)}, not ${show(expected)}`);
    }
  }
}

%NeverOptimizeFunction(outcome);
%NeverOptimizeFunction(check);
for (let round = 0; round < Number(process.argv[2]); round++) {
  for (const [operands, forms] of FORMS) forms.forEach((form) => check(instantiate(form, operands)));
}
console.log(`${functionCount} functions agree on ${optimizedCalls} optimized calls`);
