// Each operation is one row: how a solver reads it, and how it is computed on given values.
#include "driver/prover/term.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace seafan::prover {
namespace {

using Operands = std::span<const Scalar>;

// The pattern of an operand, widened or cut to that many bits.
std::string resized(int index, const Integer& operand, int width) {
  const std::string slot = fmt::format("{{{}}}", index);
  if (operand->width == width) return slot;
  return operand->width < width ? fmt::format("((_ sign_extend {}) {})", width - operand->width, slot)
                                : fmt::format("((_ extract {} 0) {})", width - 1, slot);
}

int wider(const Integer& a, const Integer& b) { return std::max(a->width, b->width); }

// These make an Evaluator of a function of one or two integers, or doubles.
template <class Function, class Number>
Evaluator on(Number Scalar::* field, Function function) {
  return [=](Operands values) -> Scalar {
    if constexpr (std::invocable<Function, Number>) {
      return function(values[0].*field);
    } else {
      return function(values[0].*field, values[1].*field);
    }
  };
}
Evaluator on_integers(auto function) { return on(&Scalar::integer, function); }
Evaluator on_doubles(auto function) { return on(&Scalar::number, function); }
Evaluator always(Scalar value) {
  return [=](Operands) { return value; };
}
Scalar chosen(Operands values) { return values[values[0].integer ? 1 : 2]; }

// Both operands are widened to `width`.
Operation binary(Sort sort, int width, std::string_view name, const char* in_integers, auto function, const Integer& a,
                 const Integer& b) {
  const std::string in_bits = fmt::format("({} {} {})", name, resized(0, a, width), resized(1, b, width));
  return {sort, sort == Sort::Integer ? width : 0, {a, b}, on_integers(function), in_bits, in_integers};
}
Integer arithmetic(int width, std::string_view name, const char* in_integers, auto function, const Integer& a,
                   const Integer& b) {
  return Integer(binary(Sort::Integer, width, name, in_integers, function, a, b));
}
Integer division(int width, std::string_view name, std::string_view in_integers, auto function, const Integer& a,
                 const Integer& b) {
  // SMT-LIB's div and mod leave a remainder that is never negative.
  const std::string truncated =
      fmt::format("(ite (< {{0}} 0) (- ({0} (- {{0}}) {{1}})) ({0} {{0}} {{1}}))", in_integers);
  const auto guarded = [=](Wide i, Wide j) { return j ? function(i, j) : 0; };
  Operation operation = binary(Sort::Integer, width, name, truncated.c_str(), guarded, a, b);
  operation.is_division = true;
  return choose(b == 0, 0, Integer(std::move(operation)));
}

Truth logic(const std::string& pattern, Evaluator evaluate, std::vector<Term> operands) {
  return Truth({Sort::Truth, 0, std::move(operands), std::move(evaluate), pattern, pattern});
}
Truth float_test(const char* pattern, auto function, std::vector<Term> operands) {
  return Truth({Sort::Truth, 0, std::move(operands), on_doubles(function), pattern});
}
Float float_op(const char* pattern, auto function, std::vector<Term> operands) {
  return Float({Sort::Float, 0, std::move(operands), on_doubles(function), pattern});
}
Float rounding(std::string_view mode, double (*function)(double), const Float& a) {
  return float_op(fmt::format("(fp.roundToIntegral {} {{0}})", mode).c_str(), function, {a});
}

Wide low_part(Wide integer, int width) { return integer & ((Wide{1} << width) - 1); }

}  // namespace

Term::Term(Operation operation) : operation_(std::make_shared<const Operation>(std::move(operation))) {}

Truth::Truth(bool literal) : Truth(logic(literal ? "true" : "false", always(literal), {})) {}
Truth Truth::unknown() { return Truth(Operation{Sort::Truth}); }
bool Truth::is_literal(bool literal) const { return (*this)->in_bits == (literal ? "true" : "false"); }

Integer Integer::of_literal(int64_t literal) {
  const auto bits = static_cast<uint64_t>(literal);
  const int width = std::bit_width(literal < 0 ? ~bits : bits) + 1;
  return Integer({.sort = Sort::Integer,
                  .width = width,
                  .evaluate = always(Wide{literal}),
                  .in_bits = fmt::format("(_ bv{} {})", bits << (64 - width) >> (64 - width), width),
                  .in_integers = literal < 0 ? fmt::format("(- {})", -bits) : std::to_string(literal)});
}
Integer Integer::unknown(int width) { return Integer(Operation{Sort::Integer, width}); }

Float::Float(double literal)
    : Float({Sort::Float,
             0,
             {},
             always(literal),
             fmt::format("((_ to_fp 11 53) #x{:016x})", std::bit_cast<uint64_t>(literal))}) {}
Float Float::unknown() { return Float(Operation{Sort::Float}); }

// Literals fold, so that a claim which is plainly true costs no run of the solver.
Truth operator!(const Truth& a) {
  if (a.is_literal(true) || a.is_literal(false)) return a.is_literal(false);
  return logic("(not {0})", on_integers(std::logical_not<Wide>()), {a});
}
Truth operator&&(const Truth& a, const Truth& b) {
  if (a.is_literal(true) || b.is_literal(false)) return b;
  if (a.is_literal(false) || b.is_literal(true)) return a;
  return logic("(and {0} {1})", on_integers(std::logical_and()), {a, b});
}
Truth operator||(const Truth& a, const Truth& b) {
  if (a.is_literal(false) || b.is_literal(true)) return b;
  if (a.is_literal(true) || b.is_literal(false)) return a;
  return logic("(or {0} {1})", on_integers(std::logical_or()), {a, b});
}
Truth operator==(const Truth& a, const Truth& b) { return logic("(= {0} {1})", on_integers(std::equal_to()), {a, b}); }

Truth any_of(std::span<const Truth> truths) {
  if (truths.size() < 2) return truths.empty() ? false : truths[0];
  return any_of(truths.first(truths.size() / 2)) || any_of(truths.subspan(truths.size() / 2));
}

Truth choose(const Truth& condition, const Truth& a, const Truth& b) {
  return logic("(ite {0} {1} {2})", chosen, {condition, a, b});
}
Integer choose(const Truth& condition, const Integer& a, const Integer& b) {
  const int width = wider(a, b);
  const std::string in_bits = fmt::format("(ite {{0}} {} {})", resized(1, a, width), resized(2, b, width));
  return Integer({Sort::Integer, width, {condition, a, b}, chosen, in_bits, "(ite {0} {1} {2})"});
}
Float choose(const Truth& condition, const Float& a, const Float& b) {
  return Float({Sort::Float, 0, {condition, a, b}, chosen, "(ite {0} {1} {2})"});
}

Integer operator+(const Integer& a, const Integer& b) {
  return arithmetic(wider(a, b) + 1, "bvadd", "(+ {0} {1})", std::plus(), a, b);
}
Integer operator-(const Integer& a, const Integer& b) {
  return arithmetic(wider(a, b) + 1, "bvsub", "(- {0} {1})", std::minus(), a, b);
}
Integer operator*(const Integer& a, const Integer& b) {
  return arithmetic(a->width + b->width, "bvmul", "(* {0} {1})", std::multiplies(), a, b);
}
Integer operator/(const Integer& a, const Integer& b) {
  return division(wider(a, b) + 1, "bvsdiv", "div", std::divides(), a, b);
}
Integer operator%(const Integer& a, const Integer& b) {
  return division(wider(a, b), "bvsrem", "mod", std::modulus(), a, b);
}
Integer operator&(const Integer& a, const Integer& b) {
  return arithmetic(wider(a, b), "bvand", "", std::bit_and(), a, b);
}
Integer operator|(const Integer& a, const Integer& b) {
  return arithmetic(wider(a, b), "bvor", "", std::bit_or(), a, b);
}
Integer operator^(const Integer& a, const Integer& b) {
  return arithmetic(wider(a, b), "bvxor", "", std::bit_xor(), a, b);
}
Integer operator<<(const Integer& a, const Integer& count) {
  return arithmetic(a->width + 31, "bvshl", "", [](Wide i, Wide j) { return i << j; }, a, low_bits(count, 5));
}
Integer operator>>(const Integer& a, const Integer& count) {
  return arithmetic(std::max(a->width, 6), "bvashr", "", [](Wide i, Wide j) { return i >> j; }, a, low_bits(count, 5));
}
Truth operator==(const Integer& a, const Integer& b) {
  return Truth(binary(Sort::Truth, wider(a, b), "=", "(= {0} {1})", std::equal_to(), a, b));
}
Truth operator<(const Integer& a, const Integer& b) {
  return Truth(binary(Sort::Truth, wider(a, b), "bvslt", "(< {0} {1})", std::less(), a, b));
}

Integer wrap(const Integer& a, int width) {
  if (a->width <= width) return a;
  const Wide half = Wide{1} << (width - 1);
  return Integer({Sort::Integer,
                  width,
                  {a},
                  on_integers([=](Wide i) { return low_part(i + half, width) - half; }),
                  resized(0, a, width),
                  fmt::format("(- (mod (+ {{0}} {0}) {1}) {0})", half, 2 * half)});
}

Integer low_bits(const Integer& a, int width) {
  return Integer({Sort::Integer,
                  width + 1,
                  {a},
                  on_integers([=](Wide i) { return low_part(i, width); }),
                  fmt::format("((_ zero_extend 1) {})", resized(0, a, width)),
                  fmt::format("(mod {{0}} {})", Wide{1} << width)});
}

Integer rotate_left(const Integer& a, int count) {
  const auto rotate = [=](Wide i) -> Wide { return static_cast<int64_t>(std::rotl(static_cast<uint64_t>(i), count)); };
  return Integer(
      {Sort::Integer, 64, {a}, on_integers(rotate), fmt::format("((_ rotate_left {}) {})", count, resized(0, a, 64))});
}

Integer log2(const Integer& a) {
  Integer exponent = 0;
  for (int bit = 1; bit < std::min(a->width - 1, 63); ++bit) exponent = choose(a < int64_t{1} << bit, exponent, bit);
  return exponent;
}

Float operator-(const Float& a) { return float_op("(fp.neg {0})", std::negate<double>(), {a}); }
Float operator+(const Float& a, const Float& b) { return float_op("(fp.add RNE {0} {1})", std::plus(), {a, b}); }
Float operator*(const Float& a, const Float& b) { return float_op("(fp.mul RNE {0} {1})", std::multiplies(), {a, b}); }
Float operator/(const Float& a, const Float& b) { return float_op("(fp.div RNE {0} {1})", std::divides(), {a, b}); }
Truth operator==(const Float& a, const Float& b) { return float_test("(fp.eq {0} {1})", std::equal_to(), {a, b}); }
Truth operator<(const Float& a, const Float& b) { return float_test("(fp.lt {0} {1})", std::less(), {a, b}); }
Truth operator<=(const Float& a, const Float& b) { return float_test("(fp.leq {0} {1})", std::less_equal(), {a, b}); }
Truth same(const Float& a, const Float& b) {
  const auto are_same = [](double x, double y) {
    return x != x ? y != y : x == y && std::signbit(x) == std::signbit(y);
  };
  return float_test("(= {0} {1})", are_same, {a, b});
}
Truth is_nan(const Float& a) {
  return float_test("(fp.isNaN {0})", [](double x) { return x != x; }, {a});
}
Truth has_sign(const Float& a) {
  return float_test("(fp.isNegative {0})", [](double x) { return x == x && std::signbit(x); }, {a});
}
Float abs(const Float& a) {
  return float_op("(fp.abs {0})", [](double x) { return std::fabs(x); }, {a});
}
Float sqrt(const Float& a) {
  return float_op("(fp.sqrt RNE {0})", [](double x) { return std::sqrt(x); }, {a});
}
Float floor(const Float& a) { return rounding("RTN", ::floor, a); }
Float ceil(const Float& a) { return rounding("RTP", ::ceil, a); }
Float trunc(const Float& a) { return rounding("RTZ", ::trunc, a); }
Float round_ties_away(const Float& a) { return rounding("RNA", ::round, a); }
Float round_ties_even(const Float& a) { return rounding("RNE", ::nearbyint, a); }
Float round_to_single(const Float& a) {
  const auto round = [](double x) -> double { return static_cast<float>(x); };
  return float_op("((_ to_fp 11 53) RNE ((_ to_fp 8 24) RNE {0}))", round, {a});
}

Float opaque(const std::string& name, double (*real)(double, double), const Float& a, const Float& b) {
  return Float(
      {.sort = Sort::Float, .operands = {a, b}, .evaluate = on_doubles(real), .in_bits = name, .is_opaque = true});
}

Float to_float(const Integer& a) {
  return Float({Sort::Float,
                0,
                {a},
                on_integers([](Wide i) { return static_cast<double>(i); }),
                fmt::format("((_ to_fp 11 53) RNE {})", resized(0, a, std::max(a->width, 32)))});
}
Integer to_integer(const Float& a, int width) {
  const double limit = std::exp2(width - 1);
  const auto convert = [=](double x) { return -limit <= x && x < limit ? static_cast<Wide>(x) : 0; };
  return Integer({Sort::Integer, width, {a}, on_doubles(convert), fmt::format("((_ fp.to_sbv {}) RTZ {{0}})", width)});
}
Float from_bits(const Integer& bits) {
  return Float({Sort::Float,
                0,
                {bits},
                on_integers([](Wide i) { return std::bit_cast<double>(static_cast<int64_t>(i)); }),
                fmt::format("((_ to_fp 11 53) {})", resized(0, bits, 64))});
}
Integer to_bits(const Float& a) {
  return Integer({.sort = Sort::Integer,
                  .width = 64,
                  .operands = {a},
                  .evaluate = on_doubles([](double x) -> Wide { return std::bit_cast<int64_t>(x); }),
                  .in_bits = "(= {0} ((_ to_fp 11 53) {1}))",
                  .is_implicit = true});
}

}  // namespace seafan::prover
