// flags: --allow-natives-syntax
// modes: default no-opt baseline no-ic generic
// V8's rules for elements kinds. The expected output is node 20's.
function kind(array) {
  if (%HasDictionaryElements(array)) return 'DICTIONARY';
  const type = %HasSmiElements(array) ? 'SMI' : %HasDoubleElements(array) ? 'DOUBLE' : 'ELEMENTS';
  return (%HasHoleyElements(array) ? 'HOLEY_' : 'PACKED_') + type;
}

// Each case is compiled afresh, so that no allocation site is shared.
for (const code of [
  'a = []', 'a = new Array()', 'a = new Array(1, 2)', 'a = new Array(0)', 'a = new Array(3)', 'a = new Array(3).fill(0)',
  'a = [1, , 3]', 'a = [1.5]', 'a = [1, "x"]', 'a = {}',
  'a = [1]; a[0] = NaN', 'a = [1]; a[0] = -0', 'a = [1]; a[0] = Infinity', 'a = [1]; a[0] = 2 ** 31',
  'a = [1.5]; a[0] = undefined', 'a = [1.5]; a[0] = 1', 'a = ["x"]; a[0] = 1',
  'a = [1, 2]; delete a[0]', 'a = [1, 2]; delete a[0]; a[0] = 1', 'a = [1]; a[1] = 2', 'a = [1]; a[2] = 2',
  'a = [1]; a.length = 5', 'a = [1, 2]; a.length = 1', 'a = [1]; a.push(0.5)', 'a = [1]; a.unshift({})',
  'a = [1, 2, 3]; a[1026] = 1', 'a = [1, 2, 3]; a[1027] = 1', 'a = []; a[1023] = 1', 'a = []; a[1024] = 1',
  'a = {}; a[1023] = 1', 'a = {}; a[1024] = 1', 'a = []; a[4294967294] = 1',
  'a = new Array(2 ** 25 + 1)', 'a = []; a.length = 2 ** 25 + 1',
  'a = [1]; Object.defineProperty(a, 0, { writable: false })', 'a = [1]; Object.defineProperty(a, 0, { get() {} })',
  'a = [1]; %NormalizeElements(a)',
  'a = []; for (let i = 0; i < 1e5; i += 500) a[i] = 1',
  'a = [1, 2].concat([0.5])', 'a = [1, , 2].slice()', 'a = [...[1, 2]]', 'a = Array.of(1, 2)', 'a = Array.from([0.5])',
  'a = "a,b".split(",")', 'a = JSON.parse("[1, 2]")', 'a = JSON.parse("[1, 2.5]")', 'a = ((...rest) => rest)(1, 2)',
]) {
  console.log(kind(Function(`let a; ${code}; return a`)()).padEnd(16), code);
}

const sparse = [];
sparse[2000] = 1;
let added = 0;
while (%HasDictionaryElements(sparse)) sparse[added++] = 1;
console.log('fast again after', added, 'more elements, as', kind(sparse));

const emptied = [];
for (let i = 0; i < 10000; i++) emptied.push(i);
let deleted = 0;
while (!%HasDictionaryElements(emptied)) delete emptied[deleted++];
console.log('a dictionary once nine tenths are deleted:', deleted > 9000 && deleted < 10000);

function literal() {
  return [1, 2, 3];
}
for (let i = 0; i < 100; i++) literal();
const before = kind(literal());
literal()[0] = 0.5;
console.log('a literal learns:', before, 'then', kind(literal()));
