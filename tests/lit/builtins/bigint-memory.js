// Without the memory for it, an operation on BigInts throws, and the program goes on.
// UNSUPPORTED: sanitizer
// RUN: ulimit -v 1300000 && seafan %s | FileCheck %s
// RUN: seafan --max-old-space-size=32 -e 'try { 1n << 1000000000n } catch (error) { console.log(String(error)) }' \
// RUN:   | FileCheck %s --check-prefix=HEAP
// HEAP: RangeError: Out of memory: BigInt too big
const large = (1n << 500000000n) - 3n;
const digits = '7'.repeat(1e8);
const operations = {
  multiply: () => large * large,
  divide: () => large / (large >> 200000000n),
  remainder: () => large % (large >> 200000000n),
  power: () => 3n ** 600000000n,
  toString: () => large.toString(),
  template: () => `${large}`,
  toLocaleString: () => large.toLocaleString(),
  parse: () => BigInt(digits),
  compare: () => large < digits,
  hoard: () => Array.from({ length: 100 }, (_, i) => large + BigInt(i)),
};
for (const [name, operation] of Object.entries(operations)) {
  try {
    operation();
    console.log(name, 'succeeded');
  } catch (error) {
    console.log(name, String(error));
  }
}
// CHECK-COUNT-10: RangeError: Out of memory: BigInt too big

console.log(large & 0xffn, 2n ** 64n);
// CHECK-NEXT: 253n 18446744073709551616n
