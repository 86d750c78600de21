// Object.assign and spread repeat a copy between two shapes by a plan, which must notice whatever has changed.
const assign = (target, source) => JSON.stringify(Object.assign(target, source));
const spread = (source) => JSON.stringify({ first: 0, b: 0, ...source });
const source = (a, b) => ({ a, b, c: 'c', d: [], e: null, f: 6, g: 7 });
for (const [a, b] of [[1, 2], [3, 4], [5, 6], [7, 8], ['a', 2], [1, 0.5], [1, 2], [{}, 0.25], [1, 2]])
  console.log(assign({}, source(a, b)), assign({ b: 1 }, source(a, b)), spread(source(a, b)));

class Base {}
const pair = (x) => ({ x, y: 'y' });
for (let i = 0; i < 4; i++) console.log(assign(new Base(), pair(i)));
Object.defineProperty(Base.prototype, 'y', { set: (value) => console.log('setter', value), configurable: true });
for (let i = 0; i < 3; i++) console.log(assign(new Base(), pair(i)));
Object.defineProperty(Base.prototype, 'y', { value: 1, writable: false });
for (const target of [new Base(), Object.freeze({}), Object.preventExtensions({})]) {
  try {
    console.log(assign(target, pair(0)));
  } catch (error) {
    console.log(error.name, target);
  }
}
for (let i = 0; i < 4; i++) console.log(assign({}, Object.assign(pair(i), i > 2 ? [i] : [])));
