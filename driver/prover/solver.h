// Runs an installed SMT solver as a child process, once for each question.
#pragma once

#include "driver/prover/smt_lib.h"

namespace seafan::prover {

struct Answer {
  enum class Kind : uint8_t { Possible, Impossible, Undecided };

  Kind kind = Kind::Undecided;
  Assignment values;   // if it is possible
  std::string reason;  // if it is undecided
};

class Solver {
 public:
  // An empty command stands for one that is installed. Throws UsageError if it does not run.
  Solver(std::string command, int seconds);

  // Such as "cvc5 1.0.3".
  const std::string& name() const { return name_; }
  // Whether it can hold.
  Answer ask(const Truth& truth) const;
  // The same with no limit, for a question that is only long.
  Answer compute(const Truth& truth, Encoding encoding) const { return run(truth, encoding, HUGE_VAL); }

 private:
  Answer run(const Truth& truth, Encoding encoding, double seconds) const;

  std::string command_;
  std::string name_;
  int seconds_;
};

}  // namespace seafan::prover
