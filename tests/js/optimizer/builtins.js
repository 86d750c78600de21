// Builtins and operators that become ops, warmed on usual values and then given edge cases.
const numbers = [0, -0, 1.5, -3, 2 ** 53, 1e300, 5e-324, Infinity, -Infinity, NaN];
const others = ['1', 'x', null, undefined, {}];
const pairs = [[0, 3], [3, 0], [-2, 2], [4, -1], [2, 99], [99, 99], [1.5, NaN], [1, undefined]];

function show(f, usual, edges) {
  for (let i = 0; i < 60000; i++) f(usual[i % usual.length]);
  console.log(edges.map((edge) => f(edge)).map((result) => (Object.is(result, -0) ? '-0' : result)).join());
}

for (const test of [
  (x) => isNaN(x),
  (x) => isFinite(x),
  (x) => Number.isNaN(x),
  (x) => Number.isFinite(x),
  (x) => Number.isInteger(x),
  (x) => x ** 2,
  (x) => 'n=' + x,
  (x) => x + '!',
]) {
  show(test, [1, 2.5], [...numbers, ...others]);
}
show(([begin, end]) => 'seafan'.substring(begin, end), [[1, 4]], pairs);
show((text) => (text[0] < 'm') + 2 * (text[0] >= text[1]) + 4 * ('é' === text[1]), ['az'], ['mm', 'zé', '한a', 'a한']);

show(
  (object) => {
    let keys = '';
    for (const key in object) {
      keys += key;
      if (object.drop) delete object.b;
    }
    return keys;
  },
  [{ a: 1, b: 2, c: 3, drop: false }],
  [{ a: 1, b: 2, c: 3, drop: true }, [5, 6], Object.create({ inherited: 1 })],
);
