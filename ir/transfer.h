// The typer's numeric transfer functions: what an op may give, from what its inputs may be.
// They are templates so that `seafan-opt --prove` proves the very code that the typer runs; see ir/interval.h.
// Each function that takes an Op is empty for the ops that it does not cover.
#pragma once

#include <optional>

#include "ir/interval.h"
#include "ir/ops.h"

namespace seafan::transfer {

using std::ceil, std::floor, std::trunc;

// The numbers of a Type.
template <class Number>
struct Numbers {
  using Truth = TruthOf<Number>;

  Interval<Number> range;
  Truth may_be_fraction = false;
  Truth may_be_nan = false;
  Truth may_be_minus_zero = false;

  // These if the condition holds, else any.
  Numbers only_if(Truth holds) const {
    return {choose(holds, range, Interval<Number>::all()), !holds || may_be_fraction, !holds || may_be_nan,
            !holds || may_be_minus_zero};
  }
};

template <class Number>
struct Outcomes {
  TruthOf<Number> may_be_false;
  TruthOf<Number> may_be_true;
};

// The low 32 bits of these integers, signed.
template <class Bounds>
Bounds wrapped(Bounds exact) {
  return choose(exact.fits_int32(), exact, Bounds::int32());
}

// The bits of these int32 values, read as unsigned.
template <class Bounds>
Bounds as_unsigned(Bounds a) {
  return choose(a.is_natural(), a, Bounds::uint32());
}

// The int32 values among these doubles.
template <class Float>
Interval<Float> int32_within(Interval<Float> a) {
  return Interval<Float>{ceil(a.min), floor(a.max)} & Interval<Float>::int32();
}

// The least 2^n - 1 that is at least as large.
template <class Integer>
Integer all_ones_above(Integer natural) {
  for (int shift = 1; shift < 32; shift *= 2) natural = natural | natural >> shift;
  return natural;
}

template <class Integer>
Interval<Integer> of_bitwise(Interval<Integer> a, Interval<Integer> b) {
  const Integer ones = all_ones_above(greater(greater(a.max, b.max), greater(-a.min - 1, -b.min - 1)));
  return {choose(a.is_natural() && b.is_natural(), Integer(0), -ones - 1), ones};
}

template <class Integer>
Interval<Integer> of_and(Interval<Integer> a, Interval<Integer> b) {
  const Integer most = lesser(choose(a.is_natural(), a.max, b.max), choose(b.is_natural(), b.max, a.max));
  return choose(a.is_natural() || b.is_natural(), Interval<Integer>{0, most}, of_bitwise(a, b));
}

template <class Integer, class Shift>
Interval<Integer> of_shift(Interval<Integer> a, Interval<Integer> count, Shift shift) {
  count = choose(count.is_within({0, 31}), count, Interval<Integer>{0, 31});
  return {lesser(shift(a.min, count.min), shift(a.min, count.max)),
          greater(shift(a.max, count.min), shift(a.max, count.max))};
}

// Of integers, also those that doubles hold.
template <class Number>
Interval<Number> of_remainder(Interval<Number> dividend, Interval<Number> divisor) {
  const Number zero = 0, limit = greater(divisor.magnitude() - 1, zero);
  return {greater(lesser(dividend.min, zero), -limit), lesser(greater(dividend.max, zero), limit)};
}

template <class Integer>
Interval<Integer> of_quotient(Interval<Integer> dividend, Interval<Integer> divisor) {
  const Integer zero = 0, least = greater(divisor.min, Integer(1));
  return choose(divisor.min < 1, Interval<Integer>{-dividend.magnitude(), dividend.magnitude()},
                Interval<Integer>{lesser(dividend.min / least, zero), greater(dividend.max / least, zero)});
}

// From int32 to int32. The inputs are not empty, and no bound here needs more than 64 bits.
template <class Integer>
std::optional<Interval<Integer>> of_int32_op(Op op, bool parameter, Interval<Integer> a, Interval<Integer> b) {
  using Bounds = Interval<Integer>;
  const auto checked = [](Bounds exact) { return exact & Bounds::int32(); };
  const auto promised = [&](Bounds exact) { return parameter ? checked(exact) : wrapped(exact); };
  const auto left = [](Integer bits, Integer count) { return bits << count; };
  const auto right = [](Integer bits, Integer count) { return bits >> count; };
  switch (op) {
    case Op::Int32Add: return promised(a + b);
    case Op::Int32Sub: return promised(a - b);
    case Op::Int32Mul: return promised(a * b);
    case Op::CheckedInt32Add: return checked(a + b);
    case Op::CheckedInt32Sub: return checked(a - b);
    case Op::CheckedInt32Mul: return checked(a * b);
    case Op::Int32Div:
    case Op::CheckedInt32Div: return wrapped(of_quotient(a, b));
    case Op::Int32Mod:
    case Op::CheckedInt32Mod: return wrapped(of_remainder(a, b));
    case Op::Uint32Div: return wrapped(of_quotient(as_unsigned(a), as_unsigned(b)));
    case Op::Uint32Mod: return wrapped(of_remainder(as_unsigned(a), as_unsigned(b)));
    case Op::Int32And: return of_and(a, b);
    case Op::Int32Or:
    case Op::Int32Xor: return of_bitwise(a, b);
    case Op::Int32ShiftLeft: return wrapped(of_shift(a, b, left));
    case Op::Int32ShiftRight: return of_shift(a, b, right);
    case Op::Int32ShiftRightLogical: return wrapped(of_shift(as_unsigned(a), b, right));
    case Op::Int32CountLeadingZeros: return Bounds{0, 32};
    case Op::RefineBounds:
    case Op::CheckBounds: return a & Bounds{0, b.max - 1};
    case Op::CheckUint32IsInt32: return a & Bounds::uint32();
    default: return std::nullopt;
  }
}

// From any number to int32.
template <class Float>
std::optional<Interval<Float>> of_conversion(Op op, const Numbers<Float>& a) {
  using Bounds = Interval<Float>;
  switch (op) {
    case Op::CheckSmi:
    case Op::CheckFloat64IsInt32: return int32_within(a.range);
    case Op::ClampToUint8: return Bounds{0, UINT8_MAX};
    case Op::TruncateToInt32:
      return wrapped(Bounds{trunc(a.range.min), trunc(a.range.max)} | choose(a.may_be_nan, Bounds{0, 0}, Bounds()));
    default: return std::nullopt;
  }
}

// From any numbers to a double.
template <class Float>
std::optional<Numbers<Float>> of_float64_op(Op op, const Numbers<Float>& left, const Numbers<Float>& right) {
  using Bounds = Interval<Float>;
  using Result = Numbers<Float>;
  const Bounds a = left.range, b = right.range;
  const auto are_finite = a.is_finite() && b.is_finite();
  const auto fraction = left.may_be_fraction || right.may_be_fraction, nan = left.may_be_nan || right.may_be_nan;
  const auto minus_zero = left.may_be_minus_zero || right.may_be_minus_zero;
  switch (op) {
    case Op::Int32ToFloat64: return left;
    case Op::Uint32ToFloat64: return Result{as_unsigned(a)};
    case Op::Float64Add:
      return Result{a + b, fraction, nan, left.may_be_minus_zero && right.may_be_minus_zero}.only_if(are_finite);
    case Op::Float64Sub: return Result{a - b, fraction, nan, left.may_be_minus_zero}.only_if(are_finite);
    case Op::Float64Mul: {
      const Bounds product = a * b;
      const auto may_have_sign = minus_zero || !a.is_natural() || !b.is_natural();
      return Result{product, fraction, nan, may_have_sign && product.contains(0)}.only_if(are_finite);
    }
    case Op::Float64Mod:
      return Result{of_remainder(a, b), false, nan || b.contains(0), left.may_be_minus_zero || !a.is_natural()}.only_if(
          are_finite && !fraction && !a.is_empty() && !b.is_empty());
    case Op::Float64Min:
    case Op::Float64Max: return Result{a | b, fraction, nan, minus_zero};
    case Op::Float64Negate: return Result{-a, left.may_be_fraction, left.may_be_nan, a.contains(0)};
    case Op::Float64Abs:
      return Result{choose(a.is_empty(), a, Bounds{0, a.magnitude()}), left.may_be_fraction, left.may_be_nan, false};
    case Op::Float64Floor:
    case Op::Float64Ceil:
    case Op::Float64Trunc:
    case Op::Float64Round: {
      const Bounds rounded{floor(a.min), ceil(a.max)};
      const auto may_rise_to_zero = left.may_be_fraction && !a.is_natural() && rounded.contains(0);
      return Result{rounded, false, left.may_be_nan, left.may_be_minus_zero || may_rise_to_zero};
    }
    default: return std::nullopt;
  }
}

// From two int32 values or two doubles to a Bool. They are unordered if either may be NaN.
template <class Number>
std::optional<Outcomes<Number>> of_comparison(Op op, Interval<Number> a, Interval<Number> b,
                                              TruthOf<Number> is_unordered) {
  using Result = Outcomes<Number>;
  const auto has_sign = !a.is_natural() || !b.is_natural();
  switch (op) {
    case Op::Uint32LessThan: return Result{has_sign || a.max >= b.min, has_sign || a.min < b.max};
    case Op::Int32LessThan:
    case Op::Float64LessThan: return Result{is_unordered || a.max >= b.min, a.min < b.max};
    case Op::Int32LessThanOrEqual:
    case Op::Float64LessThanOrEqual: return Result{is_unordered || a.max > b.min, a.min <= b.max};
    case Op::Int32Equal:
    case Op::Float64Equal: return Result{is_unordered || !(a == b) || a.min != a.max, !(a & b).is_empty()};
    default: return std::nullopt;
  }
}

}  // namespace seafan::transfer
