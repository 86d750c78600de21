// The types of methods, and the frames that wait at an await.
const names = (error) => error.stack.split('\n').slice(1).map((line) => line.trim().replace(/[^ (]*stack-names.js:/, ''));
const here = (count) => names(new Error()).slice(1, 1 + count).join(', ');

class Circle {
  area() {
    return this.#scale();
  }
  #scale() {
    return here(3);
  }
  static measure() {
    return new Circle().area();
  }
  async load() {
    await fail();
  }
}
const shapes = {
  first() {
    return this.second();
  },
  second: () => here(2),
};
const { second } = shapes;
console.log(Circle.measure());
console.log(shapes.first());
console.log(second().split(',')[0]);

async function fail() {
  await null;
  await null;
  throw new Error();
}
async function relay() {
  return fail();
}
async function* produce() {
  yield await relay();
}
const starts = {
  method: () => new Circle().load(),
  all: () => Promise.all([1, fail()]),
  any: () => Promise.any([fail()]).catch((error) => Promise.reject(error.errors[0])),
  then: () => fail().then(String),
  generator: async () => {
    for await (const item of produce());
  },
  twoWaiters() {
    const promise = fail();
    promise.catch(() => {});
    return promise;
  },
};
async function main() {
  for (const [name, start] of Object.entries(starts)) {
    try {
      await start();
    } catch (error) {
      console.log(name, names(error).join(', '));
    }
  }
  Error.prepareStackTrace = (error, sites) => sites.map((site) => [site.isAsync(), site.isPromiseAll(), site.getPromiseIndex()].join());
  try {
    await starts.all();
  } catch (error) {
    console.log(error.stack);
  }
}
main();
