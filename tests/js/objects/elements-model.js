// Arrays agree with a Map through every change of kind, to a dictionary and back.
let seed = 7;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const samples = [1, 2, 0.5, NaN, -0, 'text', undefined];

let checks = 0;
for (let round = 0; round < 40; round++) {
  const array = Function('return []')();
  let model = new Map();
  let length = 0;
  const reach = [8, 100, 3000, 2 ** 31 - 2][round % 4];
  for (let step = 0; step < 400; step++) {
    const value = samples[random(Math.min(samples.length, 1 + (step >> 5)))];
    const index = random(random(8) ? 50 : reach);
    const action = random(20);
    if (action < 10) {
      array[index] = value;
      model.set(index, value);
      length = Math.max(length, index + 1);
    } else if (action < 14) {
      array.push(value);
      model.set(length++, value);
    } else if (action < 16) {
      delete array[index];
      model.delete(index);
    } else if (action < 18 && length) {
      if (!Object.is(array.pop(), model.get(--length))) throw new Error(`${round}, ${step}: wrong pop`);
      model.delete(length);
    } else if (action === 18 && length && length < 5000) {
      if (!Object.is(array.shift(), model.get(0))) throw new Error(`${round}, ${step}: wrong shift`);
      model = new Map([...model].filter(([key]) => key).map(([key, kept]) => [key - 1, kept]));
      length--;
    } else if (random(4) === 0) {
      array.length = length = index;
      model = new Map([...model].filter(([key]) => key < length));
    }
    if (array.length !== length || index in array !== model.has(index)) throw new Error(`${round}, ${step}: differs`);
  }
  if (Object.keys(array).join() !== [...model.keys()].sort((a, b) => a - b).join()) throw new Error(`${round}: keys`);
  for (const [index, value] of model) {
    if (!Object.is(array[index], value)) throw new Error(`${round}: wrong value at ${index}`);
    checks++;
  }
}
console.log(checks, 'elements agreed');
