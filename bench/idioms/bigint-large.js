// Digits of pi by Machin's formula, and a modular power, on BigInts of thousands of bits.
function arctanOfInverse(x, unit) {
  const square = x * x;
  let power = unit / x,
    sum = power;
  for (let n = 3n, sign = -1n; power > 0n; n += 2n, sign = -sign) {
    power /= square;
    sum += sign * (power / n);
  }
  return sum;
}

function modPow(base, exponent, modulus) {
  let result = 1n;
  for (base %= modulus; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % modulus;
    base = (base * base) % modulus;
  }
  return result;
}

function run() {
  const unit = 10n ** 3010n;
  const pi = 4n * (4n * arctanOfInverse(5n, unit) - arctanOfInverse(239n, unit));
  const digits = pi.toString();
  const prime = 2n ** 2203n - 1n;
  return digits.slice(2990, 3000) + ':' + (modPow(pi, prime - 2n, prime) % 1000000007n);
}
