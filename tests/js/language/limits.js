// modes: default no-opt
// not-with-sanitizer: its frames are larger, so fewer calls fit the stack
// Each limit of docs/limits.md: what is just within it works, and what is past it gets its error.
function show(what, ...actions) {
  const outcomes = actions.map((action) => {
    try {
      return action();
    } catch (error) {
      return `${error.name}: ${error.message.replace(/\/.*\/\w*: /, '')}`;
    }
  });
  console.log(`${what}:`, outcomes.join(' | '));
}
const around = (limit, action) => [() => action(limit), () => action(limit + 1)];
const nest = (open, middle, close, depth) => open.repeat(depth) + middle + close.repeat(depth);

const constructs = [['(', ')'], ['[', '][0]'], ['({a:', '}).a'], ['(() => ', ')()'], ['`${', '}`'], ['if (1) {', '}'], ['try {', '} finally {}']];
show('source', ...constructs.map(([open, close]) => () => eval(nest(open, '1', close, 1000))));
show('with', ...around(255, (depth) => eval(nest('with ({ a: 1 })', 'a', '', depth))));
show('written arguments', ...around(65535, (count) => eval(`Array.of(${'0,'.repeat(count)}).length`)));
show('parameters', ...around(65534, (count) => Function(Array.from({ length: count }, (_, i) => `p${i}`), '').length));
show('spread arguments', ...around(500000, (count) => Math.max(...new Array(count).fill(1))));

const wrapped = (depth) => new Array(depth - 1).fill().reduce((inner) => [inner], []);
show('JSON.parse', ...around(5000, (depth) => JSON.parse(nest('[', '', ']', depth)).length));
show('JSON.stringify', ...around(5000, (depth) => JSON.stringify(wrapped(depth)).length));

show('groups', ...around(1000, (depth) => new RegExp(nest('(', 'a', ')', depth)).test('a')));
show('classes', ...around(1000, (depth) => new RegExp(nest('[', 'a', ']', depth), 'v').test('a')));
show('captures', ...around(32767, (count) => new RegExp('()'.repeat(count)).exec('').length));

// Doubling makes ropes, which take no memory.
const textOf = (length) => (length === 0 ? '' : ((half) => half + half + 'x'.repeat(length % 2))(textOf(length >> 1)));
show('string', ...around(2 ** 29 - 24, (length) => textOf(length).length));
show('string builtins', () => 'x'.repeat(2 ** 29), () => ''.padEnd(2 ** 29), () => new Array(2 ** 30).join());
show('array', ...around(2 ** 32 - 1, (length) => new Array(length).length));
show('dense array', () => new Array(2 ** 27).fill(0));
show('ArrayBuffer', () => new ArrayBuffer(2 ** 31), () => new Float64Array(2 ** 28));
show('BigInt', () => 1n << (2n ** 30n), () => 3n ** (2n ** 30n), () => BigInt.asUintN(2 ** 31, -1n));

const depthOf = (count) => (count === 0 ? 0 : 1 + depthOf(count - 1));
show('recursion', () => depthOf(10000), () => depthOf(Infinity));
show('recursion in builtins', () => `${wrapped(1e6)}`, () => wrapped(1e6).flat(Infinity));
