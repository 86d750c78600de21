// flags: --allow-natives-syntax
// BigInt operators and conversions, warmed on values that fit a word in each way, and then given the edges.
const edges = [0n, 1n, -1n, 63n, 64n, 2n ** 32n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), 2n ** 64n - 1n, 2n ** 64n, -(2n ** 126n)];
const warmUps = [[-7n, 3n], [2n ** 63n + 9n, 1n], [-(2n ** 70n), 5n]];

function attempt(f, a, b) {
  try {
    return f(a, b);
  } catch (error) {
    return error.name;
  }
}

for (const body of [
  'a + b', 'a - b', 'a * b', 'a / b', 'a % b', '(a ^ b) | ~a', 'a << (b % 70n)', 'a >> (b % 70n)', '-a + ++b',
  '(a < b) + 2 * (a >= b) + 4 * (a === b)',
  'BigInt.asUintN(64, a * b + a)', 'BigInt.asIntN(7, a - b) >> 2n', 'Number((a * b) & 0xffffffffffffffffn)',
  'BigInt.asIntN(64, a) / BigInt.asIntN(64, b)',
  // An exit between the product and its truncation has to make the product.
  'BigInt.asUintN(64, BigInt.asUintN(64, a) * 0x9e3779b97f4a7c15n + (b > 64n ? String(b) && b : b))',
  '{ for (let i = 0; i < 3; i++) a = BigInt.asUintN(64, (a ^ (a >> 30n)) * b + BigInt(i)); return a; }',
]) {
  const digests = warmUps.map(([a, b]) => {
    const f = (0, eval)(`(a, b) => ${body}`);
    %PrepareFunctionForOptimization(f);
    f(a, b);
    f(a, b);
    %OptimizeFunctionOnNextCall(f);
    let digest = 0;
    for (const left of edges) {
      const text = edges.map((right) => attempt(f, left, right)).join();
      for (let i = 0; i < text.length; i++) digest = (digest * 31 + text.charCodeAt(i)) | 0;
    }
    return digest;
  });
  console.log(body, ...digests);
}
