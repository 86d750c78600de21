// Fields keep their values while their representations widen under objects of every age.
const samples = [1, -0, 0.5, NaN, 1e300, 5e-324, 2 ** 31, 'text', null, undefined, { object: true }];
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

let checks = 0;
for (let round = 0; round < 30; round++) {
  // Enough fields for in-object slots, the overflow store and, past 64 words, slots that cannot be raw.
  const width = [3, 14, 70][round % 3];
  const names = Array.from({ length: width }, (_, i) => `f${i}`);
  const inConstructor = round % 2 ? names : names.slice(0, 2);
  const Type = Function(inConstructor.map((name) => `this.${name} = 0;`).join(''));
  const writers = names.map((name) => Function('o', 'v', `o.${name} = v`));
  const readers = names.map((name) => Function('o', `return o.${name}`));
  const pairs = [];
  for (let step = 0; step < 200; step++) {
    if (step % 20 === 0) pairs.push([new Type(), new Map(inConstructor.map((name) => [name, 0]))]);
    const [object, model] = pairs[random(pairs.length)];
    const field = random(width);
    const value = samples[random(Math.min(samples.length, 2 + (step >> 4)))];
    if (random(100) === 0) {
      delete object[names[field]];
      model.delete(names[field]);
    } else {
      writers[field](object, value);
      model.set(names[field], value);
    }
    const [other, otherModel] = pairs[random(pairs.length)];
    if (!Object.is(readers[field](other), otherModel.get(names[field]))) throw new Error(`${round}, ${step}: wrong read`);
  }
  for (const [object, model] of pairs) {
    if (Object.keys(object).join() !== [...model.keys()].join()) throw new Error(`${round}: wrong order`);
    for (const [name, value] of model) {
      if (!Object.is(object[name], value)) throw new Error(`${round}: ${name} is ${object[name]}, not ${value}`);
      checks++;
    }
  }
}
console.log(checks, 'fields kept their values');
