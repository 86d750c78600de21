// Each array method gives the same result on every elements kind as on an array-like object, which has no fast path.
const samples = [
  [], [1, 2, 3, 4, 5], [1, , 3, , 5], [1.5, 2, NaN, -0, 5], [1.5, , 3, , 5.5], ['a', 2, null, undefined, 1.5],
  ['a', , 3, , 10n],
];
const calls = [
  ['push', 6], ['push', 0.5, 'x'], ['pop'], ['shift'], ['unshift'], ['unshift', 0.5], ['unshift', 'x', 2], ['slice'],
  ['slice', 1, -1], ['slice', 4, 2], ['splice'], ['splice', 1], ['splice', 1, 2], ['splice', 1, 1, 0.5, 'y', 3],
  ['splice', -2, 9, 7], ['reverse'], ['fill', 0.5, 1, 3], ['fill', 'z', -2], ['copyWithin', 1, 0, 3],
  ['copyWithin', 0, 3], ['indexOf', 5], ['indexOf', 0], ['indexOf', NaN], ['indexOf', undefined], ['indexOf', 'a'],
  ['indexOf', 10n], ['indexOf', 1.5, -4], ['lastIndexOf', 3], ['includes', NaN], ['includes', undefined],
  ['includes', 3, 3], ['join', '-'], ['at', -1], ['toReversed'], ['toSpliced', 1, 2, 'q'], ['sort'], ['toSorted'], ['flat'],
];

function show(value) {
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  return `[${Array.from({ length: value.length }, (_, i) => (i in value ? show(value[i]) : '_'))}]`;
}

for (const [name, ...values] of calls) {
  const results = samples.map((sample) => {
    const [fast, general] = [sample.slice(), { ...sample, length: sample.length }].map(
      (receiver) => `${show(Array.prototype[name].apply(receiver, values))} ${show(receiver)}`,
    );
    return fast === general ? fast : `${fast} DIFFERS FROM ${general}`;
  });
  console.log(`${name}(${values}): ${results.join(' | ')}`);
}
for (const first of samples) console.log(samples.map((second) => show(first.concat(second, 0.5))).join(' '));

// An argument that shrinks the array while it is converted.
const shrinking = (array, result) => ({ valueOf: () => ((array.length = 1), result) });
for (const name of ['slice', 'splice', 'copyWithin']) {
  const array = [1, 2, 3, 4];
  console.log(name, show(array[name](shrinking(array, 1), 2)), show(array));
}

const queue = Array.from({ length: 50000 }, (_, i) => ({ i }));
let sum = 0;
while (queue.length > 0) {
  const { i } = queue.shift();
  sum += i;
  if (i % 2 === 1) queue.push({ i: i - 1 });
}
console.log(sum);

// A hole reads through to the prototype.
Array.prototype[1] = 'inherited';
console.log(show([0, , 2].slice()), [0, , 2].indexOf('inherited'), [0, ,].pop());
delete Array.prototype[1];
