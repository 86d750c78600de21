// Terms for an SMT solver, which C++ code builds by computing with them as it would with bool, int64_t and double.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ir/interval.h"

namespace seafan::prover {

enum class Sort : uint8_t { Truth, Integer, Float };

// The value of a term. A Truth is 0 or 1.
using Wide = __int128;
struct Scalar {
  Scalar() = default;
  Scalar(bool truth) : integer(truth) {}
  Scalar(Wide integer) : integer(integer) {}
  Scalar(double number) : number(number) {}

  Wide integer = 0;
  double number = 0;
};
using Evaluator = std::function<Scalar(std::span<const Scalar> operands)>;

struct Operation;

class Term {
 public:
  explicit Term(Operation operation);
  const Operation* operator->() const { return operation_.get(); }
  const Operation* identity() const { return operation_.get(); }

 private:
  std::shared_ptr<const Operation> operation_;
};

// One step of a term. In its SMT-LIB patterns, {0}, {1} and {2} stand for the operands.
struct Operation {
  Sort sort = Sort::Truth;
  int width = 0;  // the bits that hold an Integer, with its sign
  std::vector<Term> operands;
  Evaluator evaluate;
  // With integers as bit vectors.
  std::string in_bits;
  // With integers as the solver's own, which suit arithmetic but have no bits and no doubles.
  std::string in_integers;
  bool is_division = false;
  // To the solver it is an unknown, of which `in_bits` is true; there {1} stands for itself.
  bool is_implicit = false;
  // To the solver it is just some function of two doubles, named `in_bits`.
  bool is_opaque = false;

  bool is_unknown() const { return !evaluate; }
};

struct Truth : Term {
  explicit Truth(Operation operation) : Term(std::move(operation)) {}
  Truth(bool literal = false);
  static Truth unknown();
  bool is_literal(bool literal) const;
};

// Exact: each result has the bits that it needs.
struct Integer : Term {
  explicit Integer(Operation operation) : Term(std::move(operation)) {}
  explicit Integer(const Term& of_sort_integer) : Term(of_sort_integer) {}
  Integer(std::integral auto literal) : Integer(of_literal(static_cast<int64_t>(literal))) {}
  Integer() : Integer(0) {}
  static Integer unknown(int width);

 private:
  static Integer of_literal(int64_t literal);
};

// An IEEE double. All NaNs are one.
struct Float : Term {
  explicit Float(Operation operation) : Term(std::move(operation)) {}
  explicit Float(const Term& of_sort_float) : Term(of_sort_float) {}
  Float(double literal = 0);
  static Float unknown();
};

Truth operator!(const Truth& a);
Truth operator&&(const Truth& a, const Truth& b);
Truth operator||(const Truth& a, const Truth& b);
Truth operator==(const Truth& a, const Truth& b);
inline Truth implies(const Truth& a, const Truth& b) { return !a || b; }
Truth any_of(std::span<const Truth> truths);

Truth choose(const Truth& condition, const Truth& a, const Truth& b);
Integer choose(const Truth& condition, const Integer& a, const Integer& b);
Float choose(const Truth& condition, const Float& a, const Float& b);

Integer operator+(const Integer& a, const Integer& b);
Integer operator-(const Integer& a, const Integer& b);
Integer operator*(const Integer& a, const Integer& b);
// These round toward zero, and give 0 for a divisor of 0.
Integer operator/(const Integer& a, const Integer& b);
Integer operator%(const Integer& a, const Integer& b);
Integer operator&(const Integer& a, const Integer& b);
Integer operator|(const Integer& a, const Integer& b);
Integer operator^(const Integer& a, const Integer& b);
// These take the low 5 bits of the count.
Integer operator<<(const Integer& a, const Integer& count);
Integer operator>>(const Integer& a, const Integer& count);
inline Integer operator-(const Integer& a) { return 0 - a; }
Truth operator==(const Integer& a, const Integer& b);
Truth operator<(const Integer& a, const Integer& b);
inline Truth operator!=(const Integer& a, const Integer& b) { return !(a == b); }
inline Truth operator<=(const Integer& a, const Integer& b) { return !(b < a); }
inline Truth operator>(const Integer& a, const Integer& b) { return b < a; }
inline Truth operator>=(const Integer& a, const Integer& b) { return b <= a; }
// The low bits of an integer, read as signed or as unsigned.
Integer wrap(const Integer& a, int width = 32);
Integer low_bits(const Integer& a, int width = 32);
// Of the low 64 bits; signed.
Integer rotate_left(const Integer& a, int count);
// Of an integer below 2^63, rounded down; 0 unless it is positive.
Integer log2(const Integer& a);

Float operator-(const Float& a);
Float operator+(const Float& a, const Float& b);
inline Float operator-(const Float& a, const Float& b) { return a + -b; }
Float operator*(const Float& a, const Float& b);
Float operator/(const Float& a, const Float& b);
Truth operator==(const Float& a, const Float& b);
Truth operator<(const Float& a, const Float& b);
Truth operator<=(const Float& a, const Float& b);
inline Truth operator!=(const Float& a, const Float& b) { return !(a == b); }
inline Truth operator>(const Float& a, const Float& b) { return b < a; }
inline Truth operator>=(const Float& a, const Float& b) { return b <= a; }
// Unlike ==, it tells -0 from 0, and holds of two NaNs.
Truth same(const Float& a, const Float& b);
Truth is_nan(const Float& a);
Truth has_sign(const Float& a);
Float abs(const Float& a);
Float sqrt(const Float& a);
Float floor(const Float& a);
Float ceil(const Float& a);
Float trunc(const Float& a);
Float round_ties_away(const Float& a);
Float round_ties_even(const Float& a);
Float round_to_single(const Float& a);
Float opaque(const std::string& name, double (*real)(double, double), const Float& a, const Float& b);

// The nearest double.
Float to_float(const Integer& a);
// Rounded toward zero; any integer if that needs more bits.
Integer to_integer(const Float& a, int width);
Float from_bits(const Integer& bits);
// Signed; those of any NaN for a NaN.
Integer to_bits(const Float& a);

}  // namespace seafan::prover

template <>
inline constexpr auto seafan::kEmptyMin<seafan::prover::Integer> = seafan::kEmptyMin<int64_t>;
