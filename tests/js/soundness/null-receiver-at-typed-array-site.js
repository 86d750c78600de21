// modes: default always-opt
// Passing null for a table that is not used must be harmless, though the callee has only ever indexed typed arrays.
function lookUp(table, useTable, i) { return useTable ? table[i] : i; }
function plain(i, useTable) { return lookUp(null, useTable, i) + 1; }
const squares = new Int32Array([0, 1, 4, 9]);
let total = 0;
for (let i = 0; i < 1000; i++) total += lookUp(squares, true, i & 3);
for (let i = 0; i < 2000000; i++) total += plain(i & 3, i < 0);
console.log(total);
