// modes: no-opt baseline
// More code than a conditional jump of AArch64 reaches, and more of a frame than one instruction's offset does.
const numbers = (count) => Array.from({ length: count }, (_, i) => i);

const long = new Function(
  'x',
  'skips',
  `for (let turn = 0; turn < 2; turn++) {
     if (skips) continue;
     ${numbers(15000).map((i) => `x = (x * 3 + ${i}) % 1000003;`).join('\n')}
   }
   return x;`,
);
console.log([1, 2, 3].map((x) => long(x, false)), long(4, true), long(5, 'odd'), long(0.5, false));

const names = numbers(5000).map((i) => `v${i}`);
const wide = new Function(
  ...names.slice(0, 300),
  `let ${names.slice(300).map((name, i) => `${name} = v${i} + 1`).join(', ')};
   return Math.max(v4999, v299) + [${names}].reduce((sum, one) => sum + one);`,
);
console.log([1, 2, 3, 0.25].map((step) => wide(...numbers(300).map((i) => i * step))), wide(1));
