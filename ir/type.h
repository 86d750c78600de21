// The typer's lattice. A Type is a set of values; that of an unboxed value is the set of what it boxes to.
#pragma once

#include <string>

#include "ir/facts.h"
#include "ir/interval.h"

namespace seafan {

struct Type {
  TypeMask mask = TypeMask::None;
  // Of the numbers in it.
  Range range;
  bool may_be_fraction = false;
  bool may_be_nan = false;
  bool may_be_minus_zero = false;
  // If it has one member that is no number.
  ConstantId constant = ConstantId::None;
  // If it has only cells that were seen in this stable shape. Whoever relies on that assumes the shape's stability.
  ShapeId shape = ShapeId::None;

  static Type of(TypeMask mask);
  static Type of_number(double number);
  static Type of_int32(Range range);
  // Integers or infinities, as a Float64.
  static Type of_integers(Range range);
  static Type of_bool(bool may_be_false, bool may_be_true);

  bool operator==(const Type&) const = default;
  bool is_empty() const { return mask == TypeMask::None; }
  // The three may_be fields as bits, which is how AssertType holds them.
  int number_flags() const { return may_be_fraction | may_be_nan << 1 | may_be_minus_zero << 2; }
  // Its numbers are all int32, and so not -0.
  bool has_only_int32() const { return range.fits_int32() && !may_be_fraction && !may_be_nan && !may_be_minus_zero; }
};

Type operator|(const Type& a, const Type& b);
Type operator&(const Type& type, TypeMask mask);

// Such as "Smi[0, 255]" or "Undefined|String".
std::string describe(const Type& type, const Facts& facts);
// Such as "Number|Hole".
std::string describe(TypeMask mask);

}  // namespace seafan
