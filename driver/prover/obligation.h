// What is to be proved of a rule or a transfer function, and how it comes to a verdict.
#pragma once

#include "driver/prover/datum.h"
#include "driver/prover/solver.h"

namespace seafan::prover {

struct Claim {
  std::string words;  // such as "the range holds the result"
  Truth holds;
};

// For all values of the variables of which `given` is true, each claim must be.
struct Obligation {
  std::vector<Datum> variables;
  Truth given = true;
  std::vector<Claim> claims;
  // A counterexample is of more use where this is true.
  Truth is_usual = true;
};

struct Verdict {
  enum class Kind : uint8_t { Proved, Refuted, Unknown };

  Kind kind = Kind::Proved;
  // Why it is unknown; or, in whole lines, what refutes it.
  std::string explanation;
  Assignment counterexample;
};

// Only the solver proves, and only what has been computed refutes.
Verdict decide(const Solver& solver, const Obligation& obligation);

}  // namespace seafan::prover
