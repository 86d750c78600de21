// Small builtins that become ops, on usual arguments first and then on those at the edges.
const show = (value) => (Object.is(value, -0) ? '-0' : String(value));
const row = (f, ...lists) => console.log(lists.flatMap((list) => list.map((each) => show(f(each)))).join(' '));

const numbers = [0, -0, 1, -7, 0.5, -0.5, NaN, 2 ** 53 - 1, 2 ** 53, -(2 ** 53), Infinity, -Infinity, 5e-324];
row((x) => Math.sign(x), numbers, [null, '-2']);
row((x) => Number.isSafeInteger(x), numbers, ['1']);
row((x) => parseInt(x), numbers, [1e-6, 9e-7, -1e-6, 123.9, 1e21, 2 ** 60]);
const values = [...numbers, 'ab', 'a'.concat('b'), 1n, 2n - 1n, null, undefined, numbers];
const same = (a, b) => +Object.is(a, b);
for (const a of values) console.log(values.map((b) => same(a, b)).join(''));

const positions = [0, 1, 2, 3, -1, -3, -4, 2 ** 31 - 1, -(2 ** 31)];
for (const list of [[1, 2, 3], [0.5, , 2], ['a', , {}], [], Object.freeze([4, 5, 6])])
  row((at) => list.at(at), positions, [0.9, '1', NaN]);
for (const count of [2, 0, -1, 9, 2 ** 31 - 1]) row((at) => `<${'abcdef'.substr(at, count)}|${'abc'.substr(at)}>`, positions);
row((code) => String.fromCodePoint(code).length, [65, 255, 256, 0xffff, 0x10000]);

// An exit at a later value must not push the earlier ones twice.
const pushAll = (list, a, b, c) => list.push(a, b, c);
for (const last of [3, 3, 3, 0.5, 0.5, 'x']) {
  const list = [0];
  for (let i = 0; i < 9; i++) pushAll(list, 1, 2, i < 8 ? 3 : last);
  console.log(list.length, list.slice(-4).join());
}

class Base {
  constructor(...given) {
    this.text = given.join();
  }
}
class Derived extends Base {
  constructor(...rest) {
    super(...rest);
  }
}
const span = (...list) => Math.max(...list) - Math.min(...list);
const copied = (...list) => [...list];
const spreadAll = (i) => `${new Derived(i, 2).text} ${new Derived().text} ${span(i, 5, 2)} ${copied(i, 'a')}`;
row(spreadAll, [1, 2, 3, 9, 0.5]);
const arrayIterator = Array.prototype[Symbol.iterator];
Array.prototype[Symbol.iterator] = function* () {
  yield this.pop();
};
const changed = spreadAll(7);
Array.prototype[Symbol.iterator] = arrayIterator;
console.log(changed);
