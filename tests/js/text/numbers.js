// Printing and parsing numbers and BigInts, and the corners of Math.
function show(...actions) {
  const outcome = (action) => {
    try {
      return action();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  for (const action of actions) console.log(JSON.stringify(outcome(action)));
}

show(
  () => [(1.005).toFixed(2), (-0.5).toFixed(), (1e21).toFixed(2), (0).toExponential(), (123.456).toExponential(1), (1e-7).toPrecision(3)],
  () => [(255).toString(16), (-0.1).toString(2), (1 / 3).toString(3), (2 ** 70).toString(32), (0.999999999999999).toString(36)],
  () => [1234567.8915, -0.0004, 999.9996, 0.5, 12, 123n ** 5n].map((number) => number.toLocaleString('en-US')),
  () => (1.005).toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  () => [parseInt(' 0x1fz'), parseInt('-12', 3), parseInt('9007199254740993000'), parseInt('z', 37), parseInt('1e3'), parseInt('\u30007')],
  () => [parseFloat('1.5e'), parseFloat('-.5x'), String(parseFloat('-Infinityx')), parseFloat('.'), parseFloat('0x1')],
  () => (1).toFixed(101),
  () => Number.prototype.valueOf.call('1'),
  () => [Math.hypot(3, 4), Math.hypot(), Math.cbrt(27), Math.clz32(-0.5), Math.imul(2 ** 31 - 1, 3), Math.max(2, 1), 1 / Math.min(0, -0)].map(String),
  () => [2n ** 64n * -3n, -7n / 2n, -7n % 2n, -5n >> 1n, 1n << -1n, -1n >> 2n ** 70n, (-1n) ** (2n ** 70n), ~5n & -8n].map(String),
  () => [BigInt(1e21), BigInt(' 0b11 '), BigInt.asIntN(8, 128n), BigInt.asUintN(70, -1n), BigInt.asIntN(70, 2n ** 69n)].map(String),
  () => [Number(2n ** 53n + 1n), Number(2n ** 200n + 2n ** 147n + 1n), Number(2n ** 200n + 2n ** 147n), 2n ** 64n > 1e19],
  () => BigInt(0.5),
  () => 1n / 0n,
  () => 2n ** 2n ** 40n,
);
