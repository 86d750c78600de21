// A variable exists from the start of its scope. What it holds until its declaration runs is the whole difference
// between `var` and `let`.
//
//   seafan --print-bytecode --print-bytecode-filter='with*' examples/lessons/hoisting.js

function withVar(early) {
  if (early) return depth;
  var depth = 12;
  return depth;
}

function withLet(early) {
  if (early) return depth;
  let depth = 12;
  return depth;
}

function withConst() {
  const depth = 12;
  depth = 13;
}

for (const attempt of [withVar, withLet, withConst]) {
  try {
    console.log(`${attempt.name}: ${attempt(true)}`);
  } catch (error) {
    console.log(`${attempt.name}: ${error}`);
  }
}
