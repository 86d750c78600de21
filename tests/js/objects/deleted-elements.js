// Deleting an element of each kind of store, often enough for every tier to see it.
function remove(object, index) {
  'use strict';
  try {
    return `${delete object[index]} ${index in object}`;
  } catch (error) {
    return error.name;
  }
}

const makers = {
  packed: () => [1, 2, 3],
  holey: () => [1, 2, , {}],
  doubles: () => [0.5, 1.5, , 2.5],
  object: () => ({ 1: 'a', '-1': 'b' }),
  sealed: () => Object.seal([1, 2, , 3]),
  frozen: () => Object.freeze([1, {}, , 3]),
  closed: () => Object.preventExtensions([1, 2, , 3]),
  fixed: () => Object.defineProperty([1, 2, , 3], 1, { configurable: false }),
  heir: () => Object.setPrototypeOf([1, 2, , 3], [4, 5]),
  string: () => Object.assign(new String('ab'), { 3: 'c' }),
  typed: () => new Uint8Array(2),
  proxy: () => new Proxy([1, 2, , 3], { deleteProperty: () => false }),
};
for (const [name, make] of Object.entries(makers))
  console.log(name, [1, 2, 3, 99, -1].map((index) => remove(make(), index)).join());

const literal = () => [1, 2, , 3];
for (let round = 0; round < 3; round++) console.log(remove(literal(), round), String(literal()));

function unmap(a, b) {
  delete arguments[0];
  remove(arguments, 1);
  arguments[1] = 'new';
  return b;
}
console.log(unmap('a', 'b'));

const parent = [1, 2, , 3];
const child = Object.create(parent);
console.log(child[1], remove(parent, 1), child[1]);

const large = Array.from({ length: 5000 }, (_, index) => index);
for (let index = 0; index < 4998; index++) remove(large, index);
console.log(large.length, Object.keys(large).join());
