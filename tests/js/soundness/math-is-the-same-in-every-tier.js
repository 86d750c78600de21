// flags: --allow-natives-syntax
// modes: default always-opt graph
// Every Math function gives the interpreter's bits: in optimized code, and where an operand is a constant to fold.
let state = 12345;
const random = () => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) / 2 ** 32;
const edges = [0, -0, 0.5, -0.5, 1, -1, 1.5, 2, 2.5, 3, 0.49999999999999994, 2 ** 31, 2 ** 52 + 1, 1e300, 5e-324, Infinity, -Infinity, NaN];
const inputs = [...edges, ...Array.from({ length: 600 }, () => (random() - 0.4) * 10 ** (random() * 4 - 2))];
const written = (number) => `(${Object.is(number, -0) ? "-0" : number})`;

const calls = Object.getOwnPropertyNames(Math).filter((name) => typeof Math[name] === "function" && name !== "random" && name !== "sumPrecise");
const forms = [...calls.map((name) => [Math[name].length, (a, b) => `Math.${name}(${a}, ${b})`]), [2, (a, b) => `${a} ** ${b}`], [2, (a, b) => `${a} % ${b}`]];
let compared = 0;
for (const [arity, form] of forms) {
  const seconds = arity === 2 ? ["y", ...[2, 0.5, -1, 1, 3].map(written)] : ["y"];
  const terms = [...seconds.map((second) => form("x", second)), ...edges.map((edge) => form(written(edge), written(2)))];
  const [slow, fast] = [0, 1].map((copy) => new Function("x", "y", `return [${terms}, "copy ${copy}"];`));
  %NeverOptimizeFunction(slow);
  %PrepareFunctionForOptimization(fast);
  fast(0.25, 1.25);
  fast(0.75, 1.75);
  %OptimizeFunctionOnNextCall(fast);
  inputs.forEach((x, index) => {
    const y = inputs[(index * 7) % inputs.length], expected = slow(x, y), actual = fast(x, y);
    terms.forEach((term, place) => {
      if (!Object.is(expected[place], actual[place])) console.log(term, x, y, expected[place], actual[place]);
      compared++;
    });
  });
}
console.log("compared", compared);
