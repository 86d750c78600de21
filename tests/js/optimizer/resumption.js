// flags: --allow-natives-syntax
// A resumption passes through loop headers with no registers and the wrong context, and a first call with nothing
// saved. No load may be hoisted to where either would run it.

// Only a resumption reaches the back edge, and it loads through the saved context.
async function afterTheAwait() {
  const seen = [1];
  async function collect(sum) {
    for (let i = 0; i < 2; i++) {
      sum += await 1;
      if (seen.length < 12) seen.push(sum);
    }
  }
  %PrepareFunctionForOptimization(collect);
  for (let round = 0; round < 5; round++) {
    if (round > 0) %OptimizeFunctionOnNextCall(collect);
    await collect(10 * round);
  }
  console.log(seen.join());
}

// A resumption never reaches it, and the other path loads through contexts that a resumption lacks.
function* search(limit) {
  let total = 0;
  const step = { size: 3 };
  search.step = () => step;
  {
    const scale = { by: limit & 3 };
    search.scale = () => scale;
    for (;;) {
      total += step.size + scale.by;
      if (total > limit) return yield total;
    }
  }
}
%PrepareFunctionForOptimization(search);
for (let round = 0; round < 5; round++) {
  if (round > 0) %OptimizeFunctionOnNextCall(search);
  const steps = search(10 * round + 10);
  console.log(steps.next().value, steps.next('sent').value);
}
afterTheAwait();
