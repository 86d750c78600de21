// Each expression is estimated by a set that holds every value it may have. For constants that set has one member.
#include "ir/rules/evaluate.h"

#include <algorithm>
#include <bit>

#include "ir/values.h"
#include "support/numbers.h"

namespace seafan::rules {
namespace {

using enum Expression::Kind;
using Sort = Expression::Sort;

struct Interval {
  Interval(int64_t only) : min(only), max(only) {}
  Interval(int64_t min, int64_t max) : min(min), max(max) {}

  int64_t min;
  int64_t max;
};

struct Truth {
  bool may_be_false;
  bool may_be_true;
};

Truth certainly(bool truth) { return {!truth, truth}; }

// The operands are constants.
int64_t compute(Expression::Kind kind, int64_t a, int64_t b) {
  const auto bits = static_cast<uint32_t>(a), other = static_cast<uint32_t>(b);
  switch (kind) {
    case Remainder: return b ? a % b : 0;
    case BitAnd: return static_cast<int32_t>(bits & other);
    case BitOr: return static_cast<int32_t>(bits | other);
    case BitXor: return static_cast<int32_t>(bits ^ other);
    case ShiftLeft: return static_cast<int32_t>(bits << (other & 31));
    case ShiftRight: return static_cast<int32_t>(bits) >> (other & 31);
    default: return bits >> (other & 31);
  }
}

// Of Intervals, or of Ranges.
template <class Bounds>
Truth compare(Expression::Kind kind, Bounds a, Bounds b) {
  if (kind == Less) return {a.max >= b.min, a.min < b.max};
  if (kind == LessOrEqual) return {a.max > b.min, a.min <= b.max};
  return {a.min != b.max || a.max != b.min, a.min <= b.max && b.min <= a.max};
}

class Estimator {
 public:
  Estimator(const Match& match, TypeOfValue type_of) : match_(match), type_of_(type_of) {}

  Truth truth(const Expression& expression) const {
    const auto of = [&](size_t index) { return truth(expression.operands[index]); };
    switch (expression.kind) {
      case Literal: return certainly(expression.number != 0);
      case Expression::Kind::Variable: {
        if (is_constant(expression)) return certainly(node_of(expression).truth());
        const ConstantId known = type_of_variable(expression).constant;
        return {known != ConstantId::True, known != ConstantId::False};
      }
      case Is: {
        // A string may be interned later.
        TypeMask type = known_type(node_of(expression));
        if (overlaps(type, TypeMask::OtherString)) type = type | TypeMask::String;
        return {!is_within(type, expression.mask), overlaps(type, expression.mask)};
      }
      case Not: {
        const Truth operand = of(0);
        return {operand.may_be_true, operand.may_be_false};
      }
      case And: {
        const Truth a = of(0), b = a.may_be_true ? of(1) : a;
        return {a.may_be_false || b.may_be_false, b.may_be_true};
      }
      case Or: {
        const Truth a = of(0), b = a.may_be_false ? of(1) : a;
        return {b.may_be_false, a.may_be_true || b.may_be_true};
      }
      case FitsInt32: return fits(expression.operands[0], Range::int32());
      case FitsUint32: return fits(expression.operands[0], {0, UINT32_MAX});
      case IsPowerOfTwo: {
        const int64_t number = integer(expression.operands[0]).min;
        return certainly(number > 0 && std::has_single_bit(static_cast<uint64_t>(number)));
      }
      default: return comparison(expression.kind, expression.operands[0], expression.operands[1]);
    }
  }

  // No step overflows, for the reader has bounded each.
  Interval integer(const Expression& expression) const {
    if (expression.kind == Literal) return static_cast<int64_t>(expression.number);
    if (expression.kind == Expression::Kind::Variable) {
      if (is_constant(expression)) return node_of(expression).integer();
      const Range range = type_of_variable(expression).range;
      if (range.is_empty() || !range.fits_int32()) return {INT32_MIN, INT32_MAX};
      return {static_cast<int64_t>(range.min), static_cast<int64_t>(range.max)};
    }
    const Expression& first = expression.operands[0];
    if (first.sort == Sort::Float) return wrap_to_int32(real(first));
    const Interval a = integer(first), b = expression.operands.size() > 1 ? integer(expression.operands[1]) : 0;
    switch (expression.kind) {
      case ToInt32: return static_cast<int32_t>(a.min);
      case Log2: return a.min > 0 ? std::bit_width(static_cast<uint64_t>(a.min)) - 1 : 0;
      case Negate: return {-a.max, -a.min};
      case Add: return {a.min + b.min, a.max + b.max};
      case Subtract: return {a.min - b.max, a.max - b.min};
      case Multiply: {
        const auto [min, max] = std::minmax({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
        return {min, max};
      }
      default: return compute(expression.kind, a.min, b.min);
    }
  }

  // Of a Float that reads only constants.
  double real(const Expression& expression) const {
    const auto of = [&](size_t index) { return real(expression.operands[index]); };
    switch (expression.kind) {
      case Literal: return expression.number;
      case ToFloat: return static_cast<double>(integer(expression.operands[0]).min);
      case Negate: return -of(0);
      case Add: return of(0) + of(1);
      case Subtract: return of(0) - of(1);
      case Multiply: return of(0) * of(1);
      case Divide: return of(0) / of(1);
      default: return node_of(expression).number();
    }
  }

 private:
  Type type_of_number(const Expression& number) const {
    if (number.kind == ToFloat) return type_of_number(number.operands[0]);
    if (number.sort == Sort::Integer) {
      const Interval bounds = integer(number);
      return Type::of_integers({static_cast<double>(bounds.min), static_cast<double>(bounds.max)});
    }
    const bool is_unknown = number.kind == Expression::Kind::Variable && !is_constant(number);
    return is_unknown ? type_of_variable(number) : Type::of_number(real(number));
  }

  Truth fits(const Expression& number, Range range) const {
    const Type type = type_of_number(number);
    const bool may_be_odd = type.may_be_fraction || type.may_be_nan || type.may_be_minus_zero;
    const bool may_fit = !(type.range & range).is_empty() && !(may_be_odd && !reads_ranges(number, match_.rule()));
    return {may_be_odd || !type.range.is_within(range), may_fit};
  }

  Truth comparison(Expression::Kind kind, const Expression& left, const Expression& right) const {
    if (left.sort == Sort::Integer) return compare(kind, integer(left), integer(right));
    const Type a = type_of_number(left), b = type_of_number(right);
    if (a.range.is_empty() || b.range.is_empty()) return certainly(false);
    Truth result = compare(kind, a.range, b.range);
    result.may_be_false |= a.may_be_nan || b.may_be_nan;
    return result;
  }

  // Of code that nothing reaches, nothing is taken to be known.
  Type type_of_variable(const Expression& variable) const {
    const Type type = type_of_(node_of(variable));
    return type.is_empty() ? kWidestType(node_of(variable)) : type;
  }

  bool is_constant(const Expression& variable) const { return match_.rule().variables[variable.variable].is_constant; }
  Node node_of(const Expression& variable) const { return match_.variable(variable.variable); }

  const Match& match_;
  TypeOfValue type_of_;
};

}  // namespace

bool is_condition_certain(const Match& match, TypeOfValue type_of) {
  const std::optional<Expression>& condition = match.rule().condition;
  return !condition || !Estimator(match, type_of).truth(*condition).may_be_false;
}

double evaluate_constant(const Expression& expression, const Match& match) {
  const Estimator estimator(match, kWidestType);
  if (expression.sort == Sort::Truth) return estimator.truth(expression).may_be_true;
  return expression.sort == Sort::Float ? estimator.real(expression)
                                        : static_cast<double>(estimator.integer(expression).min);
}

}  // namespace seafan::rules
