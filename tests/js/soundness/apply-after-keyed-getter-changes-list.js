// modes: default always-opt
// `apply` must spread the list as it is at the call: a keyed read that has only seen indices so far
// may later run a getter that changes the list.
Object.defineProperty(Array.prototype, "popped", { get() { return this.pop(); } });
function pick(list, key) { return list[key]; }
function add(a, b, c) { return a + b + (c === undefined ? 1000 : c); }
function forward(key, ...rest) { return pick(rest, key) + add.apply(null, rest); }
function run(key, n) { return forward(key, n, 2, 3); }
const lists = [[1], [1.5], ["a"], new Uint8Array(1), new Int32Array(1), new Float64Array(1), { 0: 1 }];
for (let i = 0; i < 100; i++) pick(lists[i % lists.length], 0);
const keys = new Array(2000000).fill(1);
keys.push("popped");
const results = new Set();
for (const key of keys) results.add(run(key, 1));
console.log([...results].join());
