// flags: --allow-natives-syntax
// var, let and const are all hoisted; let and const start as the hole.
function attempt(label, body) {
  try { console.log(label + ": " + body()); } catch (error) { console.log(label + ": " + error.name + ": " + error.message); }
}
attempt("read var", () => { const seen = tide; var tide = 2; return seen; });
attempt("read let", () => { const seen = tide; let tide = 2; return seen; });
attempt("write let", () => { tide = 1; let tide = 2; return tide; });
attempt("write const early", () => { tide = 1; const tide = 2; return tide; });
attempt("write const late", () => { const tide = 2; tide = 1; return tide; });
attempt("typeof let", () => { const seen = typeof tide; let tide; return seen; });
attempt("undeclared", () => tide);
attempt("declared twice", () => eval("let tide; let tide;"));
