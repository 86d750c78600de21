// Generator.prototype.next. Each calling site has its own copy, which learns whose generators it resumes. So the
// optimizer can inline this and the generator's function, and then needs no result object.

function next(input) {
  if (!%BeginResumption(this, input)) return { value: undefined, done: true };
  let value;
  let outcome;
  try {
    value = %EnterGenerator(this);
  } finally {
    outcome = %EndResumption(this);
  }
  // ResumptionOutcome has the numbers. The last test cannot fail, but until it has run, optimized code leaves it out,
  // and with it the path on which the new object would meet an old one.
  if (outcome < 2) return { value, done: outcome === 1 };
  if (outcome === 2) return value;
}
