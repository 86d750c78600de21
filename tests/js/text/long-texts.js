// The ways that only long strings take: numbers that are refused early, and searches across the two widths.
const zeros = '0'.repeat(70);
const spaces = ' '.repeat(70);
const numbers = [`${zeros}1.5e+1`, `0x${zeros}fF`, `0b${zeros}1`, `0e${zeros}`, `${spaces}-Infinity${spaces}`, spaces, `${zeros} 1`, `${zeros}f`];
console.log(numbers.map(Number).join());
console.log(BigInt(`${spaces}-${zeros}12`), BigInt(`0x${zeros}`), BigInt(`${zeros.repeat(200)}7`), 10n ** 9000n == `1${'0'.repeat(9000)}`);

const widened = (text) => `ā${text}`.slice(1);
const text = `${'a'.repeat(500)}é${'a'.repeat(20)}`;
const needle = `${'a'.repeat(30)}é`;
console.log(text.indexOf(widened(needle)), widened(text).indexOf(needle), widened(text).indexOf(`${needle}b`));
// U+01E9 has the low byte of é.
console.log(text.indexOf(`${'a'.repeat(30)}\u01e9`));
