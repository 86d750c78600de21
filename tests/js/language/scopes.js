// Hoisting, the dead zone, closures over loops, `with` and eval.
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

attempt(() => [typeof hoisted, early, (() => early)()].join());
var early = 1;
function hoisted() {}
attempt(() => { late; let late; });
attempt(() => { const read = () => late; read(); let late; });
attempt(() => { const fixed = 1; fixed = 2; });
attempt(() => { switch (1) { case 0: let skipped; case 1: return skipped; } });
attempt(() => { for (let i = 0; i < 2; i++) { if (i) return again; let again = 1; } });
attempt(() => ((a = b, b) => a)());
attempt(() => { const seen = []; for (let i = 0; i < 3; i++) seen.push(() => i); return seen.map((f) => f()).join(); });
attempt(() => { { function inBlock() { return 'annex B'; } } return inBlock(); });
attempt(() => (function (a, b) { arguments[0] = 5; b = 6; return `${a} ${arguments[1]}`; })(1, 2));
attempt(() => { let a = 1; return a + (a = 10) + a; });

attempt(() => { const o = { x: 1, f() { return this === o; } }; with (o) { x++; return `${o.x} ${f()}`; } });
attempt(() => { const keys = 'outer'; with ([]) return keys; });
attempt(function () { eval('var added = 3'); return `${added} ${delete added} ${typeof added}`; });
attempt(function () { 'use strict'; eval('var kept = 3'); return typeof kept; });
attempt(() => { const early = 'local'; return `${eval('early')} ${(0, eval)('early')}`; });
attempt(() => { let clash; eval('var clash'); });
attempt(() => eval('1; try { 2; } finally { 3; }') + eval('4; if (false) 5;'));
attempt(() => new Function('a', 'b = 2', 'return a + b')(1));
attempt(() => new Function('a) { (', ''));
