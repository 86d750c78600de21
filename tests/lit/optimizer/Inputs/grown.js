// grown.js KIND SIZE: optimizes one function with a structure that is repeated SIZE times.
const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const bodies = {
  diamonds: (size) => `const n0 = { left: x, right: x };
    const holder = { root: n0 };
    ${repeat(size, () => "holder.root = { left: holder.root, right: holder.root };")}
    return typeof holder.root.left;`,
  chain: (size) => `let list = { next: null, value: x };
    ${repeat(size, (index) => `list = { next: list, value: x + ${index} };`)}
    return list.next.value;`,
  switches: (size) => `let last = "none";
    for (let op = 0; op < ${size + 1}; op++) {
      ${repeat(3, (which) => `switch (op) { ${repeat(size, (index) => `case ${index}: break;`)} default: last = "${which}"; }`)}
    }
    return last;`,
  selects: (size) => `let made = x; const Box = globalThis.Box ??= function (held) { return held; };
    ${repeat(size, () => "made = new Box(made);")}
    return typeof made;`,
  // Each exit holds all the variables, so the graph itself grows with their square: a side of SIZE has that area.
  handOn: (area) => {
    const size = Math.round(4 * Math.sqrt(area));
    return `${repeat(size, (index) => `let p${index} = { a: x, b: x, c: x };`)}
    for (let k = 0; k < 2; k++) {
      ${repeat(size - 1, (index) => `p${index} = p${index + 1};`)}
      p${size - 1} = { a: k, b: k, c: k };
    }
    return p0.a;`;
  },
};
const subject = new Function("x", bodies[process.argv[2]](Number(process.argv[3])));
%PrepareFunctionForOptimization(subject);
const expected = [subject(1), subject(1)][1];
%OptimizeFunctionOnNextCall(subject);
console.log(subject(1) === expected ? "right" : "wrong");
