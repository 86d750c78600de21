// Computes terms, once their unknowns have values. An opaque function is then the real one.
#pragma once

#include <map>

#include "driver/prover/term.h"

namespace seafan::prover {

// Each term within these once, operands first.
std::vector<Term> parts_of(std::span<const Term> terms);
inline std::vector<Term> parts_of(const Term& term) { return parts_of({&term, 1}); }

// An unknown that is not set is 0.
class Assignment {
 public:
  void set(const Term& unknown, Scalar value) {
    values_.insert_or_assign(unknown.identity(), std::pair(unknown, value));
  }
  Scalar of_unknown(const Term& unknown) const;

  Scalar evaluate(const Term& term) const;
  bool operator[](const Truth& term) const { return evaluate(term).integer != 0; }
  int64_t operator[](const Integer& term) const { return static_cast<int64_t>(evaluate(term).integer); }
  double operator[](const Float& term) const { return evaluate(term).number; }

 private:
  // The term keeps its address from being used again.
  std::map<const Operation*, std::pair<Term, Scalar>> values_;
};

// A term laid out to be computed many times.
class Computation {
 public:
  explicit Computation(const Term& term);
  Scalar run(const Assignment& assignment);

 private:
  std::vector<Term> steps_;
  std::vector<size_t> operands_;  // of all the steps in turn, as indices of steps
  std::vector<Scalar> values_;
};

}  // namespace seafan::prover
