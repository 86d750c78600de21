// Bounds on a number, for any type of number: the typer computes with double and int64_t, and `seafan-opt --prove` with
// a solver's terms. A term's truth is not known until the solver has run, so this code has `choose` in place of `if`.
#pragma once

#include <cmath>
#include <cstdint>

namespace seafan {

// What comparing two such numbers gives.
template <class Number>
using TruthOf = decltype(Number() < Number());

template <class T>
constexpr T choose(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}
template <class Number>
Number lesser(Number a, Number b) {
  return choose(b < a, b, a);
}
template <class Number>
Number greater(Number a, Number b) {
  return choose(a < b, b, a);
}

// An empty interval runs from this down to its negation.
template <class Number>
inline constexpr auto kEmptyMin = HUGE_VAL;
template <>
inline constexpr auto kEmptyMin<int64_t> = 1;

// Bounds on numbers other than NaN, both included; -0 counts as 0. Empty when min > max.
template <class Number>
struct Interval {
  using Truth = TruthOf<Number>;

  Number min = kEmptyMin<Number>;
  Number max = -kEmptyMin<Number>;

  static constexpr Interval all() { return {-HUGE_VAL, HUGE_VAL}; }
  static constexpr Interval int32() { return {INT32_MIN, INT32_MAX}; }
  static constexpr Interval uint32() { return {0, UINT32_MAX}; }

  friend Truth operator==(Interval a, Interval b) { return a.min == b.min && a.max == b.max; }
  Truth is_empty() const { return min > max; }
  Truth contains(Number number) const { return min <= number && number <= max; }
  Truth is_within(Interval other) const { return is_empty() || (other.min <= min && max <= other.max); }
  Truth fits_int32() const { return is_within(int32()); }
  Truth is_finite() const { return is_within({-0x1p1023, 0x1p1023}); }
  Truth is_natural() const { return min >= 0; }
  Number magnitude() const { return greater(-min, max); }

  friend Interval choose(Truth condition, Interval a, Interval b) {
    return {choose(condition, a.min, b.min), choose(condition, a.max, b.max)};
  }

  friend Interval operator|(Interval a, Interval b) {
    return choose(a.is_empty(), b, choose(b.is_empty(), a, Interval{lesser(a.min, b.min), greater(a.max, b.max)}));
  }
  friend Interval operator&(Interval a, Interval b) {
    const Interval both{greater(a.min, b.min), lesser(a.max, b.max)};
    return choose(both.is_empty(), Interval(), both);
  }

  // Of finite intervals. Rounding is monotonic, so rounded bounds still hold.
  friend Interval operator-(Interval a) { return {-a.max, -a.min}; }
  friend Interval operator+(Interval a, Interval b) {
    return choose(a.is_empty() || b.is_empty(), Interval(), Interval{a.min + b.min, a.max + b.max});
  }
  friend Interval operator-(Interval a, Interval b) { return a + -b; }
  friend Interval operator*(Interval a, Interval b) {
    const Number p = a.min * b.min, q = a.min * b.max, r = a.max * b.min, s = a.max * b.max;
    const Interval corners{lesser(lesser(p, q), lesser(r, s)), greater(greater(p, q), greater(r, s))};
    return choose(a.is_empty() || b.is_empty(), Interval(), corners);
  }
};

using Range = Interval<double>;

}  // namespace seafan
